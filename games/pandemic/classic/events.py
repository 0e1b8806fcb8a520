"""The five Events."""

from dataclasses import replace

from games.pandemic.classic.actions import station_to_move
from games.pandemic.classic.cards import RESILIENT_POPULATION, card_name
from games.pandemic.classic.play import Play
from games.pandemic.classic.travel import Mover
from games.pandemic.events import Effects, move_any_pawn
from games.pandemic.mover import Plan
from games.pandemic.piles import mixed, piles_of, store_piles
from games.pandemic.state import Asked
from games.refusals import IllegalMove

CARDS_FORESEEN = 6


def _forecast(mover: Mover) -> Plan:
    if not (cards := min(CARDS_FORESEEN, mover.state.infection_cards)):
        raise IllegalMove("The Infection deck is empty.")

    def carry_out(play: Play) -> None:
        play.state.forecaster, play.state.foreseen, play.revealed = mover.seat, cards, True
        play.state.forecast_depth = max(play.state.forecast_depth, cards)
        store_piles(play.state, mixed(piles_of(play.state), cards))
        play.log("foresaw", seat=mover.seat, cards=cards)
        if cards > 1:
            play.ask(Asked.ORDER, [mover.seat])

    return Plan(carry_out)


def _government_grant(mover: Mover) -> Plan:
    words, where = mover.words, mover.city("Build a research station where?", mover.state.why_no_station)
    if words.next_is("from"):
        words.turn_round("to")
    city = mover.pick_city(where.led_by("to_build a research station in|at|on|to|for"))
    moved_from = station_to_move(mover)
    return Plan(lambda play: play.build_station(mover.seat, city, moved_from))


def _one_quiet_night(mover: Mover) -> Plan:
    if mover.state.quiet_night:
        raise IllegalMove("One Quiet Night is already waiting for the next infection.")

    def carry_out(play: Play) -> None:
        play.state.quiet_night = True

    return Plan(carry_out)


def _resilient_population(mover: Mover) -> Plan:
    pile = sorted(mover.state.infection_discards)

    def objection(city: str) -> str | None:
        return None if city in pile else f"{card_name(city)} is not in the Infection discard pile."

    empty = "The Infection discard pile is empty, so Resilient Population has no card to remove."
    arg = mover.city("Remove which Infection card?", objection, empty, pile)
    city = mover.words.pick(replace(arg, before="on|of|for|remove|removing|to_remove the", after="infection card"))

    def carry_out(play: Play) -> None:
        play.state.infection_discards.remove(city)
        play.state.resilient.append(city)
        play.log("resilient", seat=mover.seat, city=city)

    return Plan(carry_out)


EFFECTS: Effects = {
    "airlift": move_any_pawn,
    "forecast": _forecast,
    "government-grant": _government_grant,
    "one-quiet-night": _one_quiet_night,
    RESILIENT_POPULATION: _resilient_population,
}
