"""The registries that send each button, and each command that has its own screen in Discord, to its handler."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.commands.registry import SHARED
from bot.commands.reply import Reply
from bot.discord.context import InteractionContext
from games.refusals import Refusal

Handler = Callable[..., Awaitable[Reply | None]]
H = TypeVar("H", bound=Handler)

UNKNOWN_BUTTON = "I don't know that button. /game status brings up fresh ones."
CONVERTERS: dict[object, Callable[[str], object]] = {
    str: str,
    int: int,
    bool: bool,
    str | None: lambda text: text or None,
    int | None: lambda text: int(text) if text else None,
}


@dataclass(frozen=True)
class Button:
    """What a button or select menu does. See `on_button`."""

    handler: Handler
    beside: bool

    async def run(self, context: InteractionContext, details: tuple[str, ...], picked: str) -> Reply | None:
        _, *parameters = inspect.signature(self.handler).parameters.values()
        types = [one.annotation for one in parameters if one.kind is not one.KEYWORD_ONLY]
        keywords = {"picked": picked} if any(one.name == "picked" for one in parameters) else {}
        texts = "|".join(details).split("|", len(types) - 1) if details else []  # the last may hold a bar
        try:
            values: list[Any] = [CONVERTERS[kind](text) for kind, text in zip(types, texts, strict=False)]
            inspect.signature(self.handler).bind(context, *values, **keywords)
        except (ValueError, TypeError):
            raise Refusal(UNKNOWN_BUTTON) from None
        return await self.handler(context, *values, **keywords)


BUTTONS: dict[str, Button] = {}
SCREENS: dict[str, Handler] = {}


def on_button(*actions: str, beside: bool = False) -> Callable[[H], H]:
    """Declare the handler for ids made by `custom_id(action, game, *details)`. A `Suggestion` needs none.

    The game becomes `context.game`, and each detail an argument of its annotated type. A select menu's value goes to
    a keyword-only `picked`. The answer replaces a private message that was tapped, unless it opens `beside` it.
    Posted buttons outlive releases, so an action's name and details must go on working.
    """

    def declare(handler: H) -> H:
        for action in actions:
            if action in BUTTONS:
                raise ValueError(f"Two buttons have the action {action!r}.")
            BUTTONS[action] = Button(handler, beside)
        return handler

    return declare


def screen(name: str) -> Callable[[H], H]:
    """Declare Discord's own handler for a shared command, for one whose answer is more than a `Reply` can hold."""

    def declare(handler: H) -> H:
        SCREENS[name] = handler
        return handler

    return declare


async def run_command(context: InteractionContext, name: str, words: str = "") -> Reply | None:
    """Run a shared command, or with no name a move."""
    if name not in SCREENS:
        return await SHARED[name].run(context, words)
    if name:
        await SHARED[name].check_rights(context)
    return await SCREENS[name](context, words)
