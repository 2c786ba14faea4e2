"""A game's settings, and the rules that they come to (CIL-1)."""

from pydantic import Field

from adjudicator.engine import File, Settings

from . import loading
from .scenario import Rules


class LifeSettings(Settings):
    """Which scenario is played, and with what house rules."""

    timeframe: str = Field("1860", description="The period, which fixes units and technologies.")
    scale: str = Field("north-america", description="The part of the world, which fixes map and nations.")
    scenario: File | None = Field(None, description="A file with a timeframe, a scale or both of your own.")
    rules: File | None = Field(None, description="A house-rules file that changes any number.")


def rules_of(settings: LifeSettings) -> Rules:
    rules = loading.shipped(settings.timeframe, settings.scale)
    if settings.scenario:
        rules = loading.with_scenario(rules, settings.scenario)
    return loading.with_house_rules(rules, settings.rules) if settings.rules else rules
