package gridsym;

import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.Pattern;

/**
 * Runs a solution under a new class loader for each case, which gives it new static fields. mod.rs
 * has the protocol. Its arguments are the folder of the classes and the name of the main one.
 *
 * <p>A solution that could keep state anywhere else ends this server, and so gets processes of its own.
 */
public final class Loaders extends ClassLoader {
    /** The parts of the library that remember nothing, or nothing that is not reset between cases. */
    static final Pattern FORGETFUL = Pattern.compile(
        "java/awt/Point|java/(lang|lang/invoke|lang/runtime|io|math|text|nio|nio/charset|nio/file"
            + "|util|util/function|util/regex|util/stream)/"
            + "(?!Runtime$|Process|ClassLoader|Timer|TimeZone)[^/]+");

    /** A solution's uses of FileDescriptor's three fields are made to mean these. */
    public static FileDescriptor in, out, err;

    static final BlockingQueue<String> statuses = new LinkedBlockingQueue<>();
    static final Map<String, byte[]> classes = new ConcurrentHashMap<>();
    static volatile int statusOfMain;
    static volatile ThreadGroup group;
    static Path folder;

    /** A solution's calls of System.exit come here. It never returns, so no finally block runs. */
    public static void exit(int status) {
        end(File.separatorChar == '/' ? status & 0xff : status);
        new Semaphore(0).acquireUninterruptibly();
    }

    /** The end of a real program ends its other threads. Here they would go on, and might print. */
    static void end(int status) {
        boolean isLast = threads().stream().allMatch(it -> it == Thread.currentThread() || isDone(it));
        statuses.add(isLast ? Integer.toString(status) : "unsure");
    }

    /** One that has only just started this thread gets a moment to end. One that waits for it never wakes. */
    static boolean isDone(Thread thread) {
        try {
            thread.join(1);
        } catch (InterruptedException exited) {
            return false;
        }
        return !thread.isAlive() || thread.getState() == Thread.State.WAITING;
    }

    public static void main(String[] arguments) throws Exception {
        folder = Paths.get(arguments[0]);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream replies = System.out;
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        String reply = "ready";
        while (true) {
            replies.print(reply + "\n");
            replies.flush();
            String[] names = requests.readLine().split(" ");
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Thread.setDefaultUncaughtExceptionHandler(null);
            try (FileInputStream stdin = new FileInputStream(names[0]);
                    FileOutputStream stdout = new FileOutputStream(names[1], true);
                    FileOutputStream stderr = new FileOutputStream(names[2], true)) {
                in = stdin.getFD();
                out = stdout.getFD();
                err = stderr.getFD();
                System.setIn(new BufferedInputStream(stdin));
                System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
                System.setErr(new PrintStream(new BufferedOutputStream(stderr), true));
                reply = runCase(arguments[1]);
            }
        }
    }

    static String runCase(String mainClass) throws Exception {
        Method entry = new Loaders().loadClass(mainClass).getMethod("main", String[].class);
        if (!Modifier.isStatic(entry.getModifiers())) return "unsure";
        entry.setAccessible(true);
        group = new ThreadGroup("main");
        Thread main = new Thread(group, () -> call(entry), "main");
        main.start();
        // The end of the last thread that is not a daemon ends a program too.
        Thread waiter = new Thread(() -> awaitAll(main));
        waiter.start();
        String status = statuses.take();
        waiter.interrupt();
        waiter.join();
        statuses.clear();
        return status;
    }

    static void call(Method entry) {
        statusOfMain = 0;
        try {
            entry.invoke(null, (Object) new String[0]);
        } catch (Throwable thrown) {
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            // The pupil is shown this trace, so it ends at their main.
            StackTraceElement[] calls = cause.getStackTrace();
            int count = calls.length;
            String mainClass = entry.getDeclaringClass().getName();
            while (count > 0 && !calls[count - 1].getClassName().equals(mainClass)) count--;
            if (count > 0) cause.setStackTrace(Arrays.copyOf(calls, count));
            Thread main = Thread.currentThread();
            main.getUncaughtExceptionHandler().uncaughtException(main, cause);
            statusOfMain = 1;
        }
    }

    static void awaitAll(Thread main) {
        try {
            main.join();
            while (true) {
                Optional<Thread> next = threads().stream().filter(it -> !it.isDaemon()).findAny();
                if (!next.isPresent()) break;
                next.get().join();
            }
            end(statusOfMain);
        } catch (InterruptedException exited) {
            // The solution has called exit.
        }
    }

    static List<Thread> threads() {
        Thread[] threads = new Thread[group.activeCount() + 8];
        return Arrays.asList(threads).subList(0, group.enumerate(threads));
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.equals(Loaders.class.getName())) return Loaders.class;
        if (!Files.exists(fileOf(name))) return super.loadClass(name, resolve);
        byte[] bytes = classes.computeIfAbsent(name, Loaders::readAndRedirect);
        Class<?> known = findLoadedClass(name);
        return known != null ? known : defineClass(name, bytes, 0, bytes.length);
    }

    static Path fileOf(String className) {
        return folder.resolve(className.replace('.', '/') + ".class");
    }

    static byte[] readAndRedirect(String className) {
        try {
            return new Constants(Files.readAllBytes(fileOf(className))).redirected();
        } catch (IOException | RuntimeException unfit) {
            // The solution could catch anything that is thrown at it.
            Runtime.getRuntime().halt(1);
            return null;
        }
    }

    /** The constant pool of a class file, which names all that the class uses: see JVMS 4.4. */
    static final class Constants {
        static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11;
        /** The length of each other kind of entry after its tag. */
        static final int[] LENGTHS = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        static final int COUNT_AT = 8;

        final ByteBuffer file;
        /** Where each entry starts. The last is where the pool ends. */
        final int[] starts;

        Constants(byte[] bytes) {
            file = ByteBuffer.wrap(bytes);
            starts = new int[file.getChar(COUNT_AT) + 1];
            int at = COUNT_AT + 2;
            for (int entry = 1; entry < starts.length - 1; entry++) {
                starts[entry] = at;
                int tag = file.get(at);
                at += 1 + (tag == TEXT ? 2 + file.getChar(at + 1) : LENGTHS[tag]);
                // These two take up two numbers.
                if (tag == LONG || tag == DOUBLE) entry++;
            }
            starts[starts.length - 1] = at;
        }

        /** The first or second number in an entry. */
        int part(int entry, int which) {
            return file.getChar(starts[entry] + 1 + 2 * which);
        }

        /** The name in an entry for a class, or for a name and a type. */
        String name(int entry) {
            int text = part(entry, 0);
            return new String(file.array(), starts[text] + 3, part(text, 0), StandardCharsets.UTF_8);
        }

        /** Adds two entries that name Loaders, and points the members that it stands in for at them. */
        byte[] redirected() throws IOException {
            int count = starts.length - 1, end = starts[count];
            for (int entry = 1; entry < count; entry++) {
                int tag = starts[entry] == 0 ? 0 : file.get(starts[entry]);
                if (tag != FIELD && tag != METHOD && tag != INTERFACE_METHOD) continue;
                String owner = name(part(entry, 0)), member = owner + "." + name(part(entry, 1));
                boolean isOwn = owner.startsWith("[") || Files.exists(fileOf(owner));
                if (member.matches("java/lang/System.exit|java/io/FileDescriptor.(in|out|err)")) {
                    file.putChar(starts[entry] + 1, (char) (count + 1));
                } else if (!isOwn && !FORGETFUL.matcher(owner).matches()) {
                    throw new IOException(owner);
                }
            }
            file.putChar(COUNT_AT, (char) (count + 2));
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            out.write(file.array(), 0, end);
            out.write(TEXT);
            out.writeUTF("gridsym/Loaders");
            out.write(CLASS);
            out.writeShort(count);
            out.write(file.array(), end, file.limit() - end);
            return bytes.toByteArray();
        }
    }
}
