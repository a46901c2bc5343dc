// Acts a move out: each event's changes are applied to a copy of the scene, and the pieces fly.

import { ROLL_MILLISECONDS, roll } from "../cards.js";
import { h, range } from "../dom.js";

const MAX_FLIGHTS = 10;
const MAX_STEPS = 12;
const STAGGER_MILLISECONDS = 60;
const UNHURRIED_EVENTS = 12;
const BACK = -1;

const faceOf = (piece) => piece?.face ?? BACK;
const pieceOf = (face) => (face === BACK ? null : { face });

/** What each zone gains and loses between two scenes, in the form of an event's changes. */
function differences(before, after, isDie) {
  return Object.entries(after).flatMap(([zone, pieces]) => {
    const gains = new Map();
    for (const [list, by] of [[before[zone] ?? [], -1], [pieces, 1]])
      for (const piece of list) if (!isDie(piece)) gains.set(faceOf(piece), (gains.get(faceOf(piece)) ?? 0) + by);
    return [...gains].filter(([, by]) => by).map(([face, by]) => ({ zone: Number(zone), face, by }));
  });
}

/** Pairs what left with what arrived: the same face first, and then a face with a back. */
function flightsOf(changes) {
  const each = (sign) => changes.filter(({ by }) => by * sign > 0).flatMap((change) => range(Math.abs(change.by)).map(() => ({ ...change })));
  const [gone, came, flights] = [each(-1), each(1), []];
  const turns = (a, b) => a.face === BACK || b.face === BACK;
  for (const fits of [(a, b) => a.face === b.face, (a, b) => turns(a, b) && a.zone !== b.zone])
    for (const to of came) {
      const from = !to.paired && gone.find((one) => !one.paired && fits(one, to));
      if (!from) continue;
      from.paired = to.paired = true;
      if (from.zone !== to.zone) flights.push({ from: from.zone, to: to.zone, face: Math.max(from.face, to.face) });
    }
  return flights;
}

/** `stage` gives the `scene()` being acted on, and `draw()` shows it. */
export function createTravel(felt, table, stage) {
  function stepsBetween(from, to) {
    const track = stage.scene().setting.tracks.find(({ spaces }) => spaces.includes(from) && spaces.includes(to));
    if (!track) return [];
    const { spaces, loop } = track;
    const [start, end] = [spaces.indexOf(from), spaces.indexOf(to)];
    const far = loop ? (end - start + spaces.length) % spaces.length : end - start;
    const jumps = track.links.some((link) => link[0] === from && link[1] === to);
    return far > MAX_STEPS || jumps ? [] : range(Math.max(0, far - 1)).map((step) => `z${spaces[(start + step + 1) % spaces.length]}`);
  }

  /** Gives whether anything travelled. */
  async function move(changes) {
    const { zones } = stage.scene();
    const flights = flightsOf(changes).slice(0, MAX_FLIGHTS);
    // The fliers set off before their pieces leave, while the places that they start from still exist.
    const flying = flights.map(({ from, to, face }, at) => {
      const place = `z${from}-${zones[from]?.findLastIndex((piece) => faceOf(piece) === face)}`;
      const thing = h("span.piece", stage.pieces().draw(pieceOf(face)));
      const square = [from, to].map((zone) => felt.find(`z${zone}`)).find((each) => each?.matches(".space"));
      if (square) thing.style.cssText = `--pawn: ${square.offsetWidth * 0.8}px; --card: ${square.offsetWidth * 0.7}px`;
      return felt.fly(thing, felt.find(place) ? place : `z${from}`, `z${to}`, at * STAGGER_MILLISECONDS, stepsBetween(from, to));
    });
    const gains = new Map();
    for (const { zone, face, by } of changes) gains.set(`${zone} ${face}`, { zone, face, by: (gains.get(`${zone} ${face}`)?.by ?? 0) + by });
    for (const { zone, face, by } of gains.values())
      for (const _ of range(Math.max(0, -by))) {
        const place = zones[zone]?.findLastIndex((piece) => faceOf(piece) === face) ?? -1;
        if (place >= 0) zones[zone].splice(place, 1);
      }
    if (flights.length) stage.draw();
    await Promise.all(flying);
    for (const { zone, face, by } of gains.values()) zones[zone]?.push(...range(Math.max(0, by)).map(() => pieceOf(face)));
    stage.draw();
    return flights.length > 0;
  }

  async function tumble(rolls) {
    for (const { zone, dice } of rolls) stage.scene().zones[zone] = [...dice];
    stage.draw();
    for (const { zone, rolled } of rolls) for (const place of rolled) roll(felt.find(`z${zone}-${place}`)?.querySelector(".die"));
    await table.pause(ROLL_MILLISECONDS);
  }

  /** Ends with the pieces where `view` has them. `told(event)` is called as each event is told. */
  return async function actOut(events, view, told) {
    const haste = Math.min(1, UNHURRIED_EVENTS / events.length);
    for (const [at, event] of events.entries()) {
      const changes = event.changes ?? [];
      const rolls = changes.filter(({ dice }) => dice);
      // A roll is told once the dice have landed. Anything else is told as it happens.
      if (rolls.length) await tumble(rolls);
      table.narrate(event);
      told(event);
      const travelled = await move(changes.filter(({ dice }) => !dice));
      const isQuick = at === events.length - 1 || ["turn", "round", "choose"].includes(event.kind);
      if (!isQuick) await table.pause((travelled ? 260 : 480) * haste);
    }
    await move(differences(stage.scene().zones, view.zones, (piece) => stage.pieces().kindOf(piece) === "die"));
  };
}
