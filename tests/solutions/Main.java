import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        if (System.getProperty("ONLINE_JUDGE") == null) System.exit(3);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine()), answer = 7;
        String[] rows = new String[2 * n];
        for (int i = 0; i < 2 * n; i++) rows[i] = in.readLine();
        int[] numbers = {6, 1, 2, 3, 4, 5, 5, 5};
        for (int test = 0; test < 8; test++) {
            boolean fits = true;
            for (int cell = 0; cell < n * n; cell++) {
                int row = cell / n, column = test < 4 ? cell % n : n - 1 - cell % n;
                for (int turn = 0; turn < test % 4; turn++) {
                    int oldRow = row;
                    row = column;
                    column = n - 1 - oldRow;
                }
                fits &= rows[cell / n].charAt(cell % n) == rows[n + row].charAt(column);
            }
            if (fits) answer = Math.min(answer, numbers[test]);
        }
        System.out.println(answer);
    }
}
