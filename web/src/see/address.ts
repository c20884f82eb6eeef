// The case in the page's address. People share these, so the form never changes.

const PREFIX = "#case=";

export function caseInAddress(): string | undefined {
  // Unlike decodeURIComponent, this never throws, so the engine can say what is wrong.
  return new URLSearchParams(location.hash.slice(1)).get("case") ?? undefined;
}

let timer: number | undefined;
// After Back, a change that is still waiting would land in the wrong entry of the history.
addEventListener("popstate", () => {
  clearTimeout(timer);
});

export function putInAddress(input: string): void {
  // Browsers refuse many changes in a short time, as a drag would make.
  clearTimeout(timer);
  timer = setTimeout(() => {
    history.replaceState(null, "", PREFIX + encodeURIComponent(input));
  }, 100);
}
