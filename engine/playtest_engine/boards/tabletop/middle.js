// The middle of the table: its boards, and the piles, dice and counters that belong to nobody.

import { h } from "../dom.js";
import { countersOf } from "./seats.js";
import { boardsOf, hasRoomInside } from "./spaces.js";
import { zonesOf } from "./zones.js";

const WIDE_PIXELS = 560;
const BESIDE_PIXELS = 680;
const MAX_INSIDE = 4;

/** A long track wants the whole width. Any other board wants the height, so the rest goes beside it. */
export const goesBeside = ({ grid, tracks, faces }, width) =>
  width >= BESIDE_PIXELS && (grid.length > 0 || (tracks.length > 0 && faces.some(({ kind }) => kind === "card")));

export function middleOf(kit) {
  const { width } = kit;
  const { round, setting } = kit.scene;
  const zones = zonesOf(kit, -1).rest;
  const counters = [...(round ? [h("span.counter", h("span", "Round"), " ", h("b", String(round)))] : []), ...countersOf(kit, -1)];
  const centre =
    zones.length + counters.length > 0 &&
    h(".centre", { key: "centre" }, zones, counters.length > 0 && h(".counters", { key: "counters" }, counters));
  const hasRows = setting.piles.some(({ shared, shape }) => shared && (shape === "row" || shape === "hand"));
  const fitsInside = hasRoomInside(setting) && !hasRows && zones.length + 2 * counters.length <= MAX_INSIDE;
  const boards = boardsOf(kit, width >= WIDE_PIXELS && !goesBeside(setting, width), fitsInside && centre);
  return h(".middle", { key: "middle", class: boards && "has-board" }, boards, !fitsInside && centre);
}
