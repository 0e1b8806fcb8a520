"""The campaign picture. It is narrow, with large words, so that it reads on a phone."""

from functools import cache

from games.interface import Names, Subject
from games.pandemic.legacy.overview import CharacterSheet, Overview
from games.pandemic.legacy.state import State
from games.pandemic.position import View
from games.text import counted, listed
from renderer.compose import Backdrop, Scene
from renderer.pandemic.legacy.map import base_map
from renderer.pandemic.legacy.panels import drawable
from renderer.pandemic.legacy.renderer import LegacyRenderer
from renderer.pandemic.panels import words
from renderer.pandemic.pieces import ABROAD, ALARM, FAINT, GREEN, INK, LAND, PAPER, WHITE, emblem, pawn
from renderer.shapes import Box, Colour, Piece, Placed, Text
from renderer.typography import shortened, width, wrapped

WIDTH, MARGIN, GAP = 800, 20, 10
INSIDE = WIDTH - 2 * MARGIN
MONTHS_IN_A_ROW, MONTH_HEIGHT = 4, 88
LINE = 36
MOST_SHEETS = 12
"""A story may have a hundred characters. Those who have been played are drawn first."""


@cache
def _backdrop() -> Backdrop:
    return Backdrop((WIDTH, 1), (), PAPER, base_map().backdrop.palette)


def _tag(text: str, fill: Colour) -> Piece:
    text = drawable(text)
    return Box((0, -17, width(text, 26, True) + 22, 17), fill, 10), Text(11, 0, text, 26, WHITE, bold=True, align="l")


class _Page:
    """The picture's parts, laid out from the top down."""

    def __init__(self) -> None:
        self.placed: list[Placed] = []
        self.bottom = 12

    def line(self, text: str, size: int, colour: Colour = INK) -> None:
        self.placed.append(
            words(shortened(drawable(text), INSIDE, size, True), MARGIN, self.bottom + size, size, colour)
        )
        self.bottom += size * 8 // 5

    def heading(self, text: str) -> None:
        self.bottom += GAP
        self.line(text, 36)

    def calendar(self, overview: Overview) -> None:
        wide, top = (INSIDE + GAP) // MONTHS_IN_A_ROW, self.bottom + 2 * GAP
        for at, (month, games) in enumerate(overview.calendar):
            row, column = divmod(at, MONTHS_IN_A_ROW)
            x, y, now = MARGIN + column * wide, top + row * (MONTH_HEIGHT + GAP), at == overview.month
            frame = Box(
                (0, 0, wide - GAP, MONTH_HEIGHT), LAND if now else WHITE, 10, INK if now else ABROAD, 2 + 2 * now
            )
            self.placed += [((frame,), x, y), words(month, x + 12, y + 24, 29, INK if at <= overview.month else FAINT)]
            tags = [_tag("won", GREEN) if won else _tag("lost", ALARM) for won in games]
            for place, tag in enumerate([*tags, _tag("now", INK)] if now else tags):
                self.placed.append((tag, x + 12 + 78 * place, y + 62))
            self.bottom = y + MONTH_HEIGHT

    def sheet(self, sheet: CharacterSheet, colour: Colour) -> None:
        top, left, room = self.bottom + GAP, MARGIN + 70, INSIDE - 84
        heading = shortened(drawable(", ".join(filter(None, [sheet.name, sheet.title]))), room, 31, True)
        inside = pawn(ABROAD if sheet.lost else colour, "", (MARGIN + 36, top + 38))
        inside.append(words(heading, left, y := top + 28, 31))
        tags = [
            *(_tag(name, GREEN) for name in sheet.upgrades),
            *(_tag(f"Scar: {name}", ALARM) for name in sheet.scars),
        ]
        for line in [] if sheet.lost else wrapped(drawable(sheet.brief), room, 26):
            inside.append(words(line, left, y := y + LINE, 26, FAINT))
        x: float = WIDTH  # so that the first tag starts a line
        for tag in [_tag("Lost", INK)] if sheet.lost else tags:
            if x + tag[0].bounds[2] > left + room:
                x, y = left, y + LINE + 6
            inside.append((tag, x, y))
            x += tag[0].bounds[2] + GAP
        self.bottom = y + 28
        frame = Box((0, 0, INSIDE, self.bottom - top), PAPER if sheet.lost else WHITE, 10, ABROAD)
        self.placed += [((frame,), MARGIN, top), *inside]

    def diseases(self, overview: Overview) -> None:
        for colour, name, mutations in overview.diseases:
            text = f"{drawable(name)} ({colour})" if name else colour.title()
            text += f": {counted(mutations, 'mutation')}" if mutations else ""
            self.bottom += LINE + 4
            self.placed.append(((emblem(colour, 14),), MARGIN + 16, self.bottom - 14))
            self.placed.append(words(shortened(text, INSIDE - 44, 28, True), MARGIN + 44, self.bottom - 14, 28))

    def cities(self, overview: Overview) -> None:
        lines = [f"{level.title()}: {listed(cities)}." for level, cities in overview.troubled]
        for text in lines or ["No city is rioting."]:
            for line in wrapped(text, INSIDE, 28):
                self.line(line, 28, FAINT)


class CampaignRenderer(LegacyRenderer):
    """Draws Legacy's games and, when the subject is an `Overview`, its campaign."""

    def scene(self, view: View[State], names: Names, subject: Subject = "") -> Scene:
        if not isinstance(subject, Overview):
            return super().scene(view, names, subject)
        page = _Page()
        page.line(subject.title, 46)
        page.line(subject.standing, 30, FAINT)
        page.calendar(subject)
        page.heading("Characters")
        for sheet in sorted(subject.sheets, key=lambda sheet: (not sheet.name, sheet.lost))[:MOST_SHEETS]:
            page.sheet(sheet, self.pawn_colour(view.state, sheet.role))
        page.heading("Diseases")
        page.diseases(subject)
        page.heading("Cities")
        page.cities(subject)
        return Scene(_backdrop(), page.bottom + MARGIN, page.placed)

    def alt_text(self, view: View[State], names: Names, subject: Subject = "") -> str:
        if not isinstance(subject, Overview):
            return super().alt_text(view, names, subject)
        won = counted(sum(any(games) for _, games in subject.calendar), "month")
        return f"The calendar and character sheets of {subject.title}. {subject.standing} {won} won."
