"""Formats a fight's odds as words, for the screen and the overlay."""

from sim.view import Odds

__all__ = ["chances", "forecast_chances", "percent"]


def percent(share: float) -> str:
    """Formats a share as a percentage, which is 0% or 100% only when every run agreed."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def chances(odds: Odds, lethal: bool = True) -> str:
    text = f"win {percent(odds.win)}  tie {percent(odds.tie)}  loss {percent(odds.loss)}"
    deaths = (("you die", odds.lethal_taken), ("they die", odds.lethal_dealt)) if lethal else ()
    return text + "".join(f"  {who} {percent(share)}" for who, share in deaths if share)


def forecast_chances(forecast: Odds) -> str:
    """Always with the chance of dying."""
    return f"{chances(forecast, lethal=False)}  you die {percent(forecast.lethal_taken)}"
