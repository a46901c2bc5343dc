// Keeps the whole table on the screen, however many piles and counters a game has.

const SMALLEST_TYPE = 11;
const ROOMY_TYPE = 12;
const SMALLEST_BOARD = 130;
const ROOMY_BOARD = 220;
const SMALLEST_ROOM = 400;
const HEADER = { least: 60, most: 130 };

/** The table only ever shrinks during a game, so that it does not pulse as piles grow and empty. */
export function createFit(root) {
  const felt = root.querySelector(".felt");
  let room = 0;

  function measureRoom() {
    const stage = (root.closest(".stage") ?? root).getBoundingClientRect();
    const header = Math.max(HEADER.least, Math.min(HEADER.most, stage.top));
    // Some notebooks show the table in a frame that is only as tall as its contents.
    return Math.max(SMALLEST_ROOM, innerHeight - header - (felt.getBoundingClientRect().top - stage.top) - 4);
  }

  /** Gives whether the table now fits. */
  function shrinkTo(smallest) {
    let size = parseFloat(getComputedStyle(felt).fontSize);
    while (felt.offsetHeight > room && size > smallest) {
      size = Math.max(smallest, size - 0.5);
      felt.style.fontSize = `${size}px`;
    }
    return felt.offsetHeight <= room;
  }

  function shrinkBoardTo(smallest) {
    const boards = felt.querySelector(".boards");
    if (!boards || felt.offsetHeight <= room) return;
    const height = Math.max(smallest, boards.offsetHeight - (felt.offsetHeight - room) - 20);
    const [before, was] = [felt.offsetHeight, felt.style.getPropertyValue("--room")];
    if (height < boards.offsetHeight) felt.style.setProperty("--room", `${height}px`);
    // What stands beside the board may be the taller.
    if (felt.offsetHeight === before) felt.style.setProperty("--room", was);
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
      shrinkBoardTo(ROOMY_BOARD);
      if (felt.classList.contains("tight") || !shrinkTo(ROOMY_TYPE)) {
        if (!felt.classList.contains("tight")) felt.style.fontSize = "";
        felt.classList.add("tight");
        shrinkTo(SMALLEST_TYPE);
        shrinkBoardTo(SMALLEST_BOARD);
      }
    },
  };
}
