"""A Discord channel under simcord, used the way that players use it."""

import json
from copy import copy
from datetime import timedelta

import discord

from bot.discord.views.menus import expanded
from bot.discord.views.widgets import CustomId
from tests.support.running_games import set_position


def controls(message):
    return [
        control
        for row in message.components
        for control in (row if isinstance(row, dict) else row.to_dict())["components"]
    ]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def menu_with(message, label):
    """The id of the menu that has this option, and the option's value."""
    (found,) = [
        (control["custom_id"], option["value"])
        for control in controls(message)
        for option in control.get("options", ())
        if option["label"] == label
    ]
    return found


def pinged_by(post):
    """Users and roles."""
    allowed = post["allowed_mentions"]
    assert allowed["parse"] == []
    forms = [(one, f"<@{one}>") for one in allowed.get("users", ())] + [
        (one, f"<@&{one}>") for one in allowed.get("roles", ())
    ]
    return {int(one) for one, mention in forms if mention in post["content"]}


def direct_messages(member):
    return member.user.dm_channel.history()


class Channel:
    """A text channel with three members, Ana, Ben and Cy, and the things that they can do in it."""

    def __init__(self, env, new_bot):
        self.env, self.new_bot = env, new_bot
        self.guild = env.create_guild()
        self.here = self.guild.create_text_channel("games")
        self.ana, self.ben, self.cy = (self.member(name) for name in ("Ana", "Ben", "Cy"))

    def member(self, name, **details):
        return self.guild.add_member(self.env.create_user(name), **details)

    @property
    def referee(self):
        return self.env.bot.referee

    async def match(self):
        return await self.referee.match_at(f"discord:{self.here.id}")

    async def entries(self):
        return (await self.match()).row.entries

    @property
    def public(self):
        return [message for message in self.here.history() if not message.flags.ephemeral]

    @property
    def last(self):
        return self.public[-1]

    @property
    def turn_message(self):
        return next(message for message in reversed(self.public) if "Board" in labels(message))

    @property
    def posts(self):
        """The bodies of the requests that made new messages here. Only those notify."""
        path = f"/channels/{self.here.id}/messages"
        return [request.json for request in self.env.http_requests if (request.method, request.path) == ("POST", path)]

    @property
    def pinged(self):
        """Whom the last new message really notified."""
        return pinged_by(self.posts[-1])

    def _answer(self, result, tapped=None):
        assert result.acknowledged
        self.followups = result.followups
        answer = result.response or tapped
        assert answer.ephemeral
        return answer

    async def slash(self, member, command, /, **options):
        return self._answer(await member.slash(self.here, command, **options))

    async def say(self, member, text):
        return await self.slash(member, "move", text=text)

    async def tap(self, member, message, label=None, custom_id=None):
        return self._answer(await member.click(message, label=label, custom_id=custom_id), message)

    async def pick(self, member, message, label=None, custom_id=None, value=None):
        if label:
            custom_id, value = menu_with(message, label)
        return self._answer(await member.select(message, [value], custom_id=custom_id), message)

    async def start(self, scenario=None, players=None, game="iberia", options=""):
        host, *others = players or (self.ana, self.ben)
        await self.slash(host, "game new", game=game, options=f"order=listed, {options}")
        for member in others:
            await self.slash(member, "game join")
        await self.slash(host, "game start")
        if scenario:
            await set_position(self.referee, (await self.match()).id, scenario)
        return self

    async def bring(self, stored, players):
        """Import a game, with the first player as its host, and seat the others in order."""
        host, *others = players
        await self.slash(host, "game import", file=("game.json", json.dumps(stored).encode()))
        for member, player in zip(others, stored["players"][1:], strict=True):
            await self.pick(member, self.last, player["name"])
        await self.tap(host, self.last, "Start")
        return self

    async def panel(self, member):
        return await self.tap(member, self.turn_message, "Take turn")

    async def tap_out(self, member, move):
        """Play a move, given in its standard spelling, with buttons and menus alone."""
        game, before = (await self.match()).id, await self.entries()
        panel, wanted = await self.panel(member), f"{move} done "
        for _ in range(20):
            ways = {}
            for control in controls(panel):
                tap = CustomId.read(control["custom_id"])
                if tap.action in ("play", "pick"):
                    for option in control.get("options", [None]):
                        words = await expanded(self.referee, game, option["value"] if option else tap.details[-1])
                        ways[words] = control["custom_id"], option
            custom_id, option = ways[max((words for words in ways if wanted.startswith(f"{words} ")), key=len)]
            if option:
                panel = self._answer(await member.select(panel, [option["value"]], custom_id=custom_id), panel)
            else:
                panel = await self.tap(member, panel, custom_id=custom_id)
            if await self.entries() > before:
                return panel
        raise AssertionError(f"could not tap out {move}")

    async def restart(self):
        old = self.env.bot
        await old.stop_working()
        bot = self.new_bot()
        bot.referee.randomness = old.referee.randomness
        await self.env.restart_bot(bot)

    async def wait(self, step=None, **length):
        """Let time pass, with a sweep at the end, or after each `step` of hours."""
        clock, hours = self.referee.clock, timedelta(**length) / timedelta(hours=1)
        for _ in range(int(hours // step) if step else 1):
            clock.advance(hours=step or hours)
            await self.sweep()

    def admin(self, name="Di"):
        role = self.guild.create_role(f"{name}'s", permissions=discord.Permissions(manage_guild=True))
        return self.member(name, roles=[role])

    def beside(self, name="more", guild=None):
        """Another channel, in this server or another."""
        other = copy(self)
        other.guild = guild or self.guild
        other.here = other.guild.create_text_channel(name)
        return other

    def said(self, text):
        """The new messages here that contain it."""
        return [post for post in self.posts if text in post["content"]]

    def message_with(self, text):
        return next(message for message in reversed(self.public) if text in message.content)

    async def rule(self, moderator, command, button="Confirm", **options):
        """A /mod command, confirmed."""
        question = await self.slash(moderator, f"mod {command}", **{"reason": "a test", **options})
        return await self.tap(moderator, question, button)

    async def post_button(self, custom_id):
        view = discord.ui.View()
        view.add_item(discord.ui.Button(label="Copy", custom_id=custom_id))
        view.stop()
        await self.env.bot.get_channel(self.here.id).send("A copy", view=view)
        return self.last

    async def awaited(self):
        match = await self.match()
        return [match.names[seat] for seat in match.decisions]

    async def sweep(self):
        await self.env.bot.sweeper.sweep()
        await self.env.bot.post.finish()
