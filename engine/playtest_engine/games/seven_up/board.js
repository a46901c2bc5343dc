// The board of 7 UP 7 DOWN. One frame can hold a whole reveal, so its events are acted out one by one.

import { ROLL_MILLISECONDS, cardBack, cardFace, cardText, die, rankOf, roll } from "../../boards/cards.js";
import { h, plural, reducedMotion } from "../../boards/dom.js";
import {
  createFelt,
  ending,
  fan,
  feltButton,
  hand,
  namePlate,
  openHand,
  otherSeats,
  pile,
  seatPanel,
  seatRow,
  tag,
} from "../../boards/felt.js";
import { NO_ROUNDS, consequence, follow } from "./rounds.js";

const DECLINE = 104;
const FACE_DOWN = "face-down";
const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"];

const parityOf = (number) => (number % 2 ? "odd" : "even");

export function createBoard(root, table) {
  const felt = createFelt(root, table, "seven-up", draw);
  let frame;
  let scene; // The view, or while acting, the last view with the events so far applied to it.
  let acting = false;
  let rolling = false;
  let rounds = NO_ROUNDS;
  let followed = -1;

  const cardOf = (id) => ({ id, name: cardText(id), value: frame.view.values[rankOf(id)] });
  // Only picture cards and Aces are worth something other than what they show.
  const worth = ({ name, value }) => (/^[AJQK]/.test(name) ? String(value) : "");
  const partOf = (seat) => rounds.now?.seats[seat];
  const handPlace = (seat) => (seat === frame.seat ? "hand" : `hand-${seat}`);
  const over = () => !acting && frame.outcome;

  function playedSpot(seat) {
    const lastCard = over() && partOf(seat)?.card;
    const played = Number.isInteger(lastCard) ? cardOf(lastCard) : scene.players[seat].played;
    const part = partOf(seat);
    return h(
      "span.spot.played",
      { "data-place": `played-${seat}`, class: [part?.highest && "highest", part?.lowest && "lowest"] },
      played === FACE_DOWN && h("span", { role: "img", "aria-label": "A card, face down" }, cardBack()),
      played?.name && [cardFace(played.name), worth(played) && h("span.note", worth(played))],
      !played &&
        scene.order &&
        !acting &&
        !frame.outcome &&
        !scene.players[seat].stuck &&
        h("span.caption", PLACES[scene.order.indexOf(seat)]),
    );
  }

  function standing(seat) {
    const { stuck, played } = scene.players[seat];
    const part = partOf(seat) ?? {};
    if (part.out) return tag("Out!", "good");
    if (part.highest) return tag("▲ Highest", "good");
    if (part.lowest) return tag("▼ Lowest", "bad");
    if (over()) return null;
    if (stuck) return tag("Stuck", "bad");
    if (played === FACE_DOWN) return tag("Picked");
    return played && !scene.order && scene.phase === "pick" && !partOf(seat) && tag("Face down");
  }

  function opponent(seat) {
    const player = scene.players[seat];
    const held = player.hand
      ? openHand(
          player.hand.map(({ name }) => name),
          handPlace(seat),
        )
      : fan(player.cards, handPlace(seat));
    return seatPanel(
      table,
      acting ? { ...frame, due: [], outcome: null } : frame,
      seat,
      h(".holding", held, playedSpot(seat)),
      h(".tags", standing(seat)),
    );
  }

  function centre() {
    const top = scene.dropped.at(-1) ?? scene.top_discard;
    return h(
      ".centre",
      pile("deck", "Deck", scene.deck),
      h(
        ".roll",
        { "data-place": "die" },
        die(scene.die, frame.view.faces),
        h("strong.parity", { class: rolling && "rolling" }, parityOf(scene.die)),
        h("span.caption", `Round ${scene.round}`),
      ),
      frame.seat >= 0 &&
        h(
          ".pile",
          { key: "mine" },
          playedSpot(frame.seat),
          h(".tags", standing(frame.seat) || h("span.caption", "Your card")),
        ),
      pile("discards", "Discards", scene.discards + scene.dropped.length, top?.name),
    );
  }

  function cue(choosing) {
    const me = scene.players[frame.seat];
    if (acting || frame.outcome) return "";
    if (choosing && scene.phase === "discard")
      return scene.drops_left > 1
        ? `Discard up to ${scene.drops_left} more, odd or even`
        : "Discard any one card";
    if (choosing) return `Pick an ${scene.parity} card`;
    return me.stuck ? `You hold no ${scene.parity} card, so you sit this round out` : "";
  }

  function mine() {
    const me = scene.players[frame.seat];
    const choosing = !acting && felt.mayMove(frame);
    const legal = new Set(choosing ? frame.actions.map(({ id }) => id) : []);
    const cards = me.hand.map((card) => ({
      card: card.name,
      note: worth(card),
      press: legal.has(card.id) ? () => felt.send(frame, [card.id]) : undefined,
      refuse: () =>
        choosing &&
        table.notice(`${card.name} is worth ${card.value}, and this round needs an ${scene.parity} card.`),
    }));
    return h(
      ".mine-area",
      h(
        ".ask",
        h(".cue", cue(choosing)),
        legal.has(DECLINE) && feltButton("Keep my cards", () => felt.send(frame, [DECLINE])),
      ),
      (cards.length > 0 || !over()) && hand(cards, choosing),
      h(
        ".who",
        namePlate(table, acting ? { ...frame, outcome: null } : frame, frame.seat),
        h("span.caption", plural(me.cards, "card")),
      ),
    );
  }

  function recap() {
    const round = rounds.last;
    if (!round || over()) return null;
    const rank = ({ card }) => (card === undefined ? -1 : cardOf(card).value * 4 + (card % 4));
    const parts = Object.entries(round.seats).sort(([, a], [, b]) => rank(b) - rank(a));
    return h(
      ".recap",
      { role: "group", "aria-label": "Last round" },
      h("span.caption", `Round ${round.number} was ${parityOf(round.die)}`),
      parts.map(([seat, part]) =>
        h(
          ".recap-part",
          part.card === undefined ? h("span.spot") : cardFace(cardText(part.card), { small: true }),
          h("span", h("bdi", table.name(Number(seat))), h("small", consequence(part))),
        ),
      ),
    );
  }

  function draw() {
    felt.draw(
      seatRow(otherSeats(frame, scene.players.length).map(opponent)),
      centre(),
      !acting && ending(table, frame, `Out of cards in round ${scene.round}`),
      frame.seat >= 0 && mine(),
      recap(),
    );
  }

  function take(seat, id) {
    const player = scene.players[seat];
    player.cards -= 1;
    player.hand &&= player.hand.filter((card) => card.id !== id);
    draw();
  }

  async function put({ seat, numbers: [id] }) {
    take(seat, id);
    await felt.fly(id === undefined ? cardBack() : cardFace(cardText(id)), handPlace(seat), `played-${seat}`);
    scene.players[seat].played = id === undefined ? FACE_DOWN : cardOf(id);
  }

  async function drawCard({ seat, numbers: [id] }) {
    scene.deck -= 1;
    await felt.fly(cardBack(), "deck", handPlace(seat));
    const player = scene.players[seat];
    player.cards += 1;
    player.hand?.push(cardOf(id));
    player.hand?.sort((a, b) => a.value - b.value || (a.id % 4) - (b.id % 4) || a.id - b.id);
    return 350;
  }

  // Each acts out one kind of event, and returns how long to linger on it.
  const acts = {
    pick: put,
    play: put,
    penalty: drawCard,
    stuck_draw: drawCard,
    async highest({ seat }) {
      const turned = scene.players.flatMap((player, each) => (player.played === FACE_DOWN ? [each] : []));
      const flip = (from, to) =>
        turned.forEach((each) => felt.find(`played-${each}`).animate({ scale: [from, to] }, 170));
      if (turned.length) {
        await table.pause(300);
        flip("1 1", "0 1.1");
        await table.pause(150);
        for (const each of turned) if (partOf(each)) scene.players[each].played = cardOf(partOf(each).card);
        draw();
        flip("0 1.1", "1 1");
        await table.pause(450);
      }
      return seat === frame.seat && frame.view.phase === "discard" ? 0 : 800;
    },
    async drop({ seat, numbers: [id] }) {
      take(seat, id);
      await felt.fly(cardFace(cardText(id)), handPlace(seat), "discards");
      scene.dropped.push(cardOf(id));
      return 350;
    },
    decline: () => 500,
    lowest: () => 650,
    no_draw: () => 600,
    out: () => 500,
    stuck({ seat }) {
      scene.players[seat].stuck = true;
      return 450;
    },
    reshuffle({ numbers: [count] }) {
      Object.assign(scene, { deck: count, discards: 0, top_discard: null });
      return felt.fly(cardBack(), "discards", "deck");
    },
    async roll({ numbers: [value, round] }) {
      const played = scene.players.map((player) => player.played);
      for (const player of scene.players) Object.assign(player, { played: null, stuck: false });
      draw();
      await Promise.all(
        played.map((card, seat) => card?.name && felt.fly(cardFace(card.name), `played-${seat}`, "discards")),
      );
      const swept = [...played.filter(Boolean), ...scene.dropped];
      Object.assign(scene, {
        die: value,
        round,
        dropped: [],
        discards: scene.discards + swept.length,
        top_discard: swept.at(-1) ?? scene.top_discard,
      });
      rolling = true;
      draw();
      roll(felt.find("die").firstChild);
      await table.pause(ROLL_MILLISECONDS);
      rolling = false;
    },
  };

  async function actOut(events) {
    [acting, scene] = [true, structuredClone(scene)];
    try {
      for (const event of events) {
        // A verdict shows once the cards have turned. Anything else is told as it happens.
        const told = event.kind === "highest" || event.kind === "roll";
        if (event.kind !== "highest") rounds = follow(rounds, event);
        if (!told && acts[event.kind]) table.narrate(event);
        const linger = await acts[event.kind]?.(event);
        if (event.kind === "highest") rounds = follow(rounds, event);
        if (told) table.narrate(event);
        draw();
        if (linger) await table.pause(linger);
      }
    } finally {
      acting = rolling = false;
    }
  }

  return {
    recall(frames) {
      felt.reset();
      rounds = frames.flatMap(({ events }) => events).reduce(follow, NO_ROUNDS);
      followed = frames.at(-1).n;
    },
    async show(next, { animate }) {
      const events = next.n === followed ? [] : next.events;
      // While everyone picks at once, another player's pick must not take the cards out of one's hands.
      const aside = events.every(({ kind, seat }) => kind === "pick" && seat !== next.seat);
      const sittingDown = !scene && table.interactive && next.turn === 0;
      [frame, followed] = [next, next.n];
      if (animate && scene && !aside) await actOut(events);
      else rounds = events.reduce(follow, rounds);
      scene = frame.view;
      draw();
      if (sittingDown && !reducedMotion()) roll(felt.find("die").firstChild);
      if (!animate) return;
      if (aside)
        for (const { seat } of events)
          felt.find(`played-${seat}`).animate({ translate: ["-2.5em 0", "0 0"], opacity: [0, 1] }, 250);
      if (frame.outcome?.winners.includes(frame.seat)) felt.celebrate();
    },
  };
}
