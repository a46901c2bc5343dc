// Keeps the whole table on the screen, however many piles and counters a game has.

const SMALLEST_TYPE = 11;
const TIGHT_TYPE = 12;
const SMALLEST_BOARD = 170;
const HEADER = { least: 60, most: 130 };

/** The table only ever shrinks during a game, so that it does not pulse as piles grow and empty. */
export function createFit(root) {
  const felt = root.querySelector(".felt");
  let room = 0;

  function measureRoom() {
    const stage = (root.closest(".stage") ?? root).getBoundingClientRect();
    const header = Math.max(HEADER.least, Math.min(HEADER.most, stage.top));
    return innerHeight - header - (felt.getBoundingClientRect().top - stage.top) - 4;
  }

  return {
    reset() {
      room = 0;
      felt.removeAttribute("style");
      felt.classList.remove("tight");
    },
    fit() {
      if (!felt.offsetHeight) return;
      room ||= measureRoom();
      const boards = felt.querySelector(".boards");
      if (boards && felt.offsetHeight > room) {
        const height = Math.max(SMALLEST_BOARD, boards.offsetHeight - (felt.offsetHeight - room) - 20);
        if (height < boards.offsetHeight) felt.style.setProperty("--room", `${height}px`);
      }
      let size = parseFloat(getComputedStyle(felt).fontSize);
      while (felt.offsetHeight > room && size > SMALLEST_TYPE) {
        size = Math.max(SMALLEST_TYPE, size - 0.5);
        felt.style.fontSize = `${size}px`;
        if (size <= TIGHT_TYPE) felt.classList.add("tight");
      }
    },
  };
}
