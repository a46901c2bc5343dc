// The board of Five in Hand. It shows hand sizes and raises no alarm: noticing them is what the game tests.

import { cardBack, cardFace, cardText } from "../../boards/cards.js";
import { h, plural, range } from "../../boards/dom.js";
import {
  createFelt,
  ending,
  feltButton,
  hand,
  namePlate,
  otherSeats,
  pile,
  seatPanel,
  seatRow,
  tag,
} from "../../boards/felt.js";

const SKIP = 52;
const NOTHING_YET = { did: {}, top: null, under: null, deckOut: false };
const DEEDS = {
  skip: () => tag("Skipped"),
  play: (card) => tag(`Played ${cardText(card)}`, "good"),
  discard: (card) => tag(`Lost ${cardText(card)}`, "bad"),
  safe: () => tag("Nothing lower"),
};

const cardOf = (id) => ({ id, name: cardText(id) });

/** What each seat last `did`, the `top` discard, and the one `under` the card last played. */
function follow(past, event) {
  const { kind, seat, numbers } = event;
  const did = kind in DEEDS || kind === "turn" ? { ...past.did, [seat]: event } : past.did;
  if (kind === "play") return { ...past, did, top: numbers[0], under: past.top };
  if (kind === "discard") return { ...past, did, top: numbers[0] };
  return {
    ...past,
    did,
    top: kind === "reshuffle" ? null : past.top,
    deckOut: past.deckOut || kind === "deck_out",
  };
}

export function createBoard(root, table) {
  const felt = createFelt(root, table, "five-in-hand", draw);
  let frame;
  let scene; // The view, or while acting, the last view with the events so far applied to it.
  let acting = null; // The seats to outline while events are acted out.
  let past = NOTHING_YET;
  let followed = -1;

  const handPlace = (seat) => (seat === frame.seat ? "hand" : `hand-${seat}`);
  const shownFrame = () => (acting ? { ...frame, due: acting, outcome: null } : frame);
  const deed = (seat) =>
    h(
      ".tags",
      (acting || !frame.due.includes(seat)) && DEEDS[past.did[seat]?.kind]?.(past.did[seat].numbers[0]),
    );

  // A place for each card needed, so that a hand is seen to fill.
  function rack(seat) {
    const { cards, hand: held } = scene.players[seat];
    const place = handPlace(seat);
    if (cards === null)
      return [h(".rack.screened", { "data-place": place }, "?"), h("span.caption", "Hand hidden")];
    const card = (at) => (held ? cardFace(held[at].name, { small: true }) : cardBack());
    const places = Math.max(cards, scene.goal);
    return [
      h(
        ".rack",
        { "data-place": place, style: { "--places": Math.min(places, 6) } },
        range(places).map((at) => h("span.spot", at < cards && card(at))),
      ),
      h("span.caption", h("b", cards), ` of ${scene.goal}`),
    ];
  }

  function centre() {
    const { attack, top_discard: top } = scene;
    const covered = attack && top?.id === attack.id ? past.under : top?.id;
    return h(
      ".centre",
      pile("deck", "Deck", scene.deck),
      h(
        ".pile.attack",
        h(
          "span.spot",
          { "data-place": "attack" },
          attack ? cardFace(attack.name) : h("span.caption", "Turn", h("br"), h("b", scene.turn)),
        ),
        h("span.caption", attack && "Discard lower"),
      ),
      pile(
        "discards",
        "Discards",
        scene.discards - (attack ? 1 : 0),
        covered == null ? null : cardText(covered),
      ),
    );
  }

  function mine() {
    const me = scene.players[frame.seat];
    const choosing = !acting && felt.mayMove(frame);
    const legal = new Set(choosing ? frame.actions.map(({ id }) => id) : []);
    const cards = me.hand.map(({ id, name }) => ({
      card: name,
      press: legal.has(id) ? () => felt.send(frame, [id]) : undefined,
      refuse: () => choosing && table.notice(`${name} is not lower than ${scene.attack.name}.`),
    }));
    const cue = scene.attack
      ? `Discard a card lower than ${scene.attack.name}`
      : cards.length > 0 && "Play a card, or";
    return h(
      ".mine-area",
      h(
        ".ask",
        h(".cue", choosing && cue),
        legal.has(SKIP) && feltButton("Skip", () => felt.send(frame, [SKIP]), { primary: true, first: true }),
      ),
      hand(cards, choosing, { first: !legal.has(SKIP), places: scene.goal }),
      h(
        ".who",
        namePlate(table, shownFrame(), frame.seat),
        h("span.caption", h("b", me.cards), ` of ${scene.goal}`),
        deed(frame.seat),
      ),
    );
  }

  function draw() {
    const won = past.deckOut
      ? "The deck ran out, and the largest hand wins"
      : `${plural(scene.goal, "card")} in hand on turn ${scene.turn}`;
    felt.draw(
      seatRow(
        otherSeats(frame, scene.players.length).map((seat) =>
          seatPanel(table, shownFrame(), seat, rack(seat), deed(seat)),
        ),
      ),
      (!acting && ending(table, frame, won)) || centre(),
      frame.seat >= 0 && mine(),
      h(
        ".caption",
        scene.must_survive
          ? `Start your turn holding ${scene.goal} cards to win.`
          : `First to hold ${scene.goal} cards wins.`,
      ),
    );
  }

  async function giveUp({ seat, numbers: [id] }, to) {
    const player = scene.players[seat];
    if (player.cards !== null) player.cards -= 1;
    player.hand &&= player.hand.filter((card) => card.id !== id);
    draw();
    await felt.fly(cardFace(cardText(id)), handPlace(seat), to);
    Object.assign(scene, { discards: scene.discards + 1, top_discard: cardOf(id) });
  }

  // Each acts out one kind of event, and returns how long to linger on it.
  const acts = {
    skip: ({ seat }) => (seat === frame.seat ? 0 : 300),
    safe: () => 550,
    deck_out: () => 900,
    async play(event) {
      await giveUp(event, "attack");
      scene.attack = cardOf(event.numbers[0]);
      return 500;
    },
    async discard(event) {
      await giveUp(event, "discards");
      return 350;
    },
    async turn({ numbers: [turn] }) {
      const { attack } = scene;
      Object.assign(scene, { turn, attack: null });
      if (attack) await felt.fly(cardFace(attack.name), "attack", "discards");
    },
    async draw({ seat, numbers: [id] }) {
      scene.deck -= 1;
      await felt.fly(cardBack(), "deck", handPlace(seat));
      const player = scene.players[seat];
      if (player.cards !== null) player.cards += 1;
      player.hand &&= [...player.hand, cardOf(id)].sort((a, b) => a.id - b.id);
    },
    reshuffle({ numbers: [count] }) {
      Object.assign(scene, { deck: count, discards: 0, top_discard: null });
      return felt.fly(cardBack(), "discards", "deck");
    },
  };

  async function actOut(events) {
    scene = structuredClone(scene);
    try {
      for (const event of events) {
        [acting, past] = [[event.seat], follow(past, event)];
        table.narrate(event);
        draw();
        const linger = await acts[event.kind]?.(event);
        draw();
        if (linger) await table.pause(linger);
      }
    } finally {
      acting = null;
    }
  }

  return {
    recall(frames) {
      felt.reset();
      past = frames.flatMap(({ events }) => events).reduce(follow, NOTHING_YET);
      followed = frames.at(-1).n;
    },
    async show(next, { animate }) {
      const events = next.n === followed ? [] : next.events;
      [frame, followed] = [next, next.n];
      if (animate && scene) await actOut(events);
      else past = events.reduce(follow, past);
      scene = frame.view;
      draw();
      if (animate && frame.outcome?.winners.includes(frame.seat)) felt.celebrate();
    },
  };
}
