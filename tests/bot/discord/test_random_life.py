"""People giving any command and tapping anything, while time passes. No game may be lost sight of."""

from random import Random

from bot.discord.markdown import length
from bot.referee.core.referee import seeded
from games.playout import random_move
from games.registry import GAMES
from tests.support.channel import controls, direct_messages, pinged_by

STEPS = 200
HABITS = [
    *("zone=Tokyo, quiet=22-8", "zone=Lima, quiet=9-17", "quiet=off", "away=2 days", "away=off", "every=never"),
    *("every=6 hours", "where=dm", "where=channel", "next=on", "pauses=always"),
]
PACES = ["deadline=1d, expiry=move", "deadline=5h, expiry=tell", "deadline=off", "remind=2h", "remind=1d", "wait=5m"]


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(4 if metafunc.config.getoption("--full") else 1))


class Life:
    def __init__(self, channel, seed):
        self.channel, self.source, self.game = channel, Random(seed), list(GAMES)[-1 - seed % len(GAMES)]
        self.admin = channel.admin()
        self.people = [channel.ana, channel.ben, channel.cy, channel.member("@everyone *" + "_" * 20)]
        self.posts_before, self.private_posts = {}, {}
        """For each wait, how many messages there were before it began."""

    def holder(self, match, seat):
        return next((one for one in self.people if f"discord:{one.id}" in match.row.seats[seat].accounts), None)

    async def tap_on(self, member, message, most):
        while most and (offered := controls(message)):
            control, most = self.source.choice(offered), most - 1
            if "options" in control:
                value = self.source.choice(control["options"])["value"]
                message = await self.channel.pick(member, message, custom_id=control["custom_id"], value=value)
            else:
                message = await self.channel.tap(member, message, custom_id=control["custom_id"])
            assert 0 < length(message.content) <= 2000

    def command(self, match):
        """Who gives which, with what options."""
        pick, seats = self.source.choice, range(len(match.names))
        anyone, number = pick(self.people), max(1, match.row.head - self.source.randrange(6))
        seat = pick(list(match.decisions) or seats)
        mover, player = self.holder(match, seat) or anyone, {"player": f"p{pick(seats) + 1}"}
        move = "pass"
        if seat in match.decisions:
            move = random_move(match.game, match.position, seat, match.names, self.source)
        rulings = [
            ("replace", {**player, "member": anyone}),
            ("move", {"player": f"p{seat + 1}", **pick([{}, {"text": move}])}),
            ("rewind", {"before": number}),
            *((deed, player) for deed in ("open", "caretaker")),
            *((deed, {}) for deed in ("pause", "resume", "resume")),
            ("end", {"how": "score"}),
        ]
        deed, options = pick(rulings)
        motion = pick(["undo", "pause", "resume", "abandon", "caretaker"])
        return pick(
            [
                *[(mover, "move", {"text": move})] * 6,
                *[(self.admin, f"mod {deed}", {"reason": "a test", **options})] * 2,
                *((anyone, name, {}) for name in ("orders", "orders", "try", "try", "move", "undo", "game join")),
                (anyone, pick(["turns", "log", "game status", "game seat"]), {}),
                (self.admin, pick(["mod games", "mod audit"]), {}),
                (anyone, "me", {"setting": pick(HABITS)}),
                (self.admin, "game pace", {"setting": pick(PACES)}),
                (anyone, "game seat", {"action": pick(["offer", "caretaker", "keep", "keep", "resign", "take"])}),
                (anyone, "game vote", {"motion": motion, **pick([{}, {"before": number}])}),
            ]
        )

    async def step(self):
        channel, source = self.channel, self.source
        match, posts = await channel.match(), len(channel.posts)
        if match.status != "playing" and source.random() < 0.5:
            await self.begin()
        elif source.random() < 0.15:
            await self.tap_on(source.choice(self.people), source.choice(channel.public[-4:]), 3)
        else:
            member, command, options = self.command(match)
            answer = await channel.slash(member, command, **options)
            await self.tap_on(member, answer, 1 if options else 4)
        channel.referee.clock.advance(seconds=1, hours=source.choice([0, 0, 0, 0, 1, 7, 30]))
        for _ in range(3):  # a seat can be owed three alarms, and a sweep raises one
            await channel.sweep()
        await self.check(posts)

    async def begin(self):
        await self.channel.start(players=self.source.choices(self.people, k=self.source.randint(3, 4)), game=self.game)

    async def check(self, posts):
        match, now = await self.channel.match(), self.channel.referee.now()
        assert match.row.waits.keys() == match.decisions.keys()
        assert not await self.channel.env.bot.post.delivery_error_at(match.row.table.place)
        for seat, wait in match.row.waits.items():
            assert wait.due_at is None or wait.due_at > now
            first, private = self.posts_before.setdefault((match.id, seat, wait.since), (posts, self.private_posts))
            if match.row.paused or not match.people:
                assert wait.runs_from is None
                continue
            assert seat in match.people and wait.runs_from is not None
            member = self.holder(match, seat)
            pinged = any(member.id in pinged_by(post) for post in self.channel.posts[first:])
            pinged |= any("await" in one.content for one in direct_messages(member)[private.get(member.id, 0) :])
            held_back = wait.unpinged and wait.due_at
            assert pinged or held_back or wait.halfway or wait.reminded_at
        self.private_posts = {member.id: len(direct_messages(member)) for member in self.people}


async def test_no_game_is_lost_sight_of(channel, seed):
    life = Life(channel, seed)
    channel.referee.randomness = seeded(seed)
    await life.begin()
    await life.check(0)
    for _ in range(STEPS):
        await life.step()
