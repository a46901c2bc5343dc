import playtest_lab as lab


class Salvage(lab.Prototype):
    """Win the most treasure from {wrecks} wrecks, with sealed bids.

    Everyone starts with {purse} coins. Each wreck holds 1 to 10 treasure.
    1. Turn up a wreck. Everyone bids coins in secret, from 0 to {limit}.
    2. Equal bids cancel each other. Whoever made the highest bid left pays it, and takes the treasure.
    3. If no bid is left, the treasure is added to the next wreck.
    4. After the last wreck, the most treasure wins. Coins only break ties.
    """

    players = lab.option(3, 2, 5, help="How many people play.")
    wrecks = lab.option(7, 2, 10, help="Wrecks to bid for.")
    purse = lab.option(10, 3, 20, help="Coins that each player starts with.")
    limit = lab.option(6, 2, 10, help="The highest bid allowed.")
    paid_to = lab.option(
        "bank",
        choices=["bank", "poorest"],
        help="Who gets the winning bid.",
        says={"bank": "The bank gets the winning bid.", "poorest": "The poorest rival gets the winning bid."},
    )

    together = True
    public = ("on_offer", "wrecks_left", "coins", "treasure", "last_bids")
    measures = {"clashes": "Rounds in which the top bid was cancelled.", "spent": "Coins paid per game."}

    def setup(self):
        self.sea = self.shuffle(list(range(1, 11)))
        self.on_offer = self.sea.pop()
        self.wrecks_left = self.wrecks - 1
        self.coins = self.per_seat(self.purse)
        self.treasure = self.per_seat(0)
        self.last_bids = self.per_seat(None)

    def actions(self, seat):
        return {f"Bid {bid}": bid for bid in range(min(self.coins[seat], self.limit) + 1)}

    def play(self, seat, bid):
        self.last_bids[seat] = bid

    def end_turn(self):
        bids = self.last_bids
        alone = [bid for bid in bids if bids.count(bid) == 1]
        if max(bids) not in alone:
            self.tally("clashes")
        if alone:
            self.sell(bids.index(max(alone)), max(alone))
        else:
            self.say("Every bid was cancelled. The treasure stays.")
        if self.wrecks_left:
            self.on_offer += self.sea.pop()
            self.wrecks_left -= 1
        else:
            self.highest_wins([(self.treasure[seat], self.coins[seat]) for seat in self.seats])

    def sell(self, buyer, price):
        self.say(f"{self.name_of(buyer)} pays {price} for {self.on_offer} treasure.")
        self.treasure[buyer] += self.on_offer
        self.on_offer = 0
        self.coins[buyer] -= price
        self.tally("spent", price)
        if self.paid_to == "poorest":
            rivals = [seat for seat in self.seats if seat != buyer]
            self.coins[min(rivals, key=lambda seat: self.coins[seat])] += price

    def standing(self, seat):
        return self.treasure[seat] + self.coins[seat]
