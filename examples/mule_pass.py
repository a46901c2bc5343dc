import playtest_lab as lab


class MulePass(lab.Prototype):
    """Be first to lead your {mules} mules over the pass, {trail} spaces away.

    1. Roll two dice. Move one mule by one of them. Any roll that reaches the pass is enough.
    2. Two of your mules on one space are a blockade: no rival may land on it or go past it.
    3. Land on a lone rival, and it slides {slide} spaces back, or further until it finds an empty space.
    4. If you can move, you must.
    """

    players = lab.option(3, 2, 4, help="How many people play.")
    mules = lab.option(3, 2, 4, help="Mules for each player.")
    trail = lab.option(12, 8, 20, help="Spaces from the camp to the pass.")
    slide = lab.option(4, 1, 20, help="How far back a bumped mule slides.")

    public = ("mules_at", "dice")
    show_moves = True
    measures = {"bumps": "Mules bumped per game.", "blocked": "Turns lost behind a blockade per game."}

    def setup(self):
        self.mules_at = self.new_track(self.trail, pawns=self.mules)
        self.dice = []

    def start_turn(self):
        self.dice = [self.roll(), self.roll()]
        if not self.actions(self.turn):
            self.say(f"{self.name_of(self.turn)} is stuck behind a blockade.")
            self.tally("blocked")

    def rivals_at(self, space, seat):
        if space in (0, self.trail):
            return []
        return [other for other in self.seats for at in self.mules_at[other] if other != seat and at == space]

    def actions(self, seat):
        moves = {}
        for start in sorted(set(self.mules_at[seat]) - {self.trail}):
            for die in sorted(self.dice):
                end = min(start + die, self.trail)
                if all(len(self.rivals_at(space, seat)) < 2 for space in range(start + 1, end + 1)):
                    bump = " and bump" if self.rivals_at(end, seat) else ""
                    moves[f"{start} → {end}{bump}"] = (start, end)
        return moves

    def play(self, seat, move):
        start, end = move
        self.mules_at[seat][self.mules_at[seat].index(start)] = end
        for rival in self.rivals_at(end, seat):
            back = max(0, end - self.slide)
            while back and any(back in places for places in self.mules_at):
                back -= 1
            self.mules_at[rival][self.mules_at[rival].index(end)] = back
            self.say(f"{self.name_of(rival)}'s mule slides back to {back}.")
            self.tally("bumps")
        if min(self.mules_at[seat]) == self.trail:
            self.win(seat)

    def standing(self, seat):
        return sum(self.mules_at[seat])
