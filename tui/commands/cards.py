"""Looking up cards, and what a patch has changed."""

import sys
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Annotated

import typer

from tui.commands import Commands
from tui.output import AsJson, emit, emit_json, progress, say, table

if TYPE_CHECKING:
    from sim import CardInfo, Rules

PatchFileOption = Annotated[
    Path | None,
    typer.Option(
        "--patch-file",
        "--overlay",
        metavar="FILE",
        help="A patch file to use instead of overlay.toml in Tapster's home.",
    ),
]
_IN_FULL_UP_TO = 12


def rules_in_force(patch_file: Path | None) -> "Rules":
    from ledger import home
    from sim import Rules, rules_at

    return Rules(patch_file) if patch_file else rules_at(home())


def _locale(rules: "Rules", typed: str) -> str:
    from sim import TapsterError
    from sim.names import fold

    for locale in rules.catalog.locales():
        if fold(locale) == fold(typed):
            return locale
    raise TapsterError(f"there is no locale {typed!r}; there are {', '.join(rules.catalog.locales())}")


def _row(rules: "Rules", info: "CardInfo", locale: str) -> dict[str, object]:
    import msgspec

    facts = rules.facts(info.card)
    assert facts is not None
    printed = {"name": rules.catalog.name(info.card, locale), "tier": facts.tier or None, "text": facts.plain_text}
    return msgspec.structs.asdict(info) | printed | {"derived": dict(rules.derived(info.card)) or None}


def _body(rules: "Rules", card: str) -> str:
    """Returns a minion's stats and types."""
    from tui import wording

    facts = rules.facts(card)
    if facts is None or facts.type != wording.MINION_TYPE:
        return ""
    return f", {facts.attack}/{facts.health} {wording.types(facts.tribes)}".rstrip()


def _show_derived(rules: "Rules", card: str) -> None:
    sources = rules.derived(card)
    for form, source in sources.items():
        if len(sources) > 1:
            say("  Plain:" if form == rules.catalog.plain(card) else "  Golden:")
        say(indent(source or "(its keywords alone)", "    "))


def _verdict(rules: "Rules", card: str) -> str:
    from daemon.rulings.derived import derived_evidence, describe_evidence
    from ledger import Ledger, home

    with Ledger(home()) as ledger:
        return f": {describe_evidence(derived_evidence(ledger).get(rules.catalog.plain(card)))}"


def _update(automatic: bool | None, as_json: bool) -> None:
    from daemon import load_settings
    from daemon.card_updates import consent, newest_client, record_consent, update_cards
    from ledger import Ledger, home
    from sim import catalog

    server = load_settings(home()).card_server
    with Ledger(home()) as ledger:
        if automatic is None and consent(ledger) is None and not as_json:
            automatic = ask_about_fetching(server)
        if automatic is not None:
            record_consent(ledger, automatic)
        client = newest_client(ledger)
    with progress("Fetching and reading the card data", None) as advance:
        build = update_cards(home(), server, client, advance)
    done = f"The card data of build {build} is in use. A running daemon takes it up between matches."
    words = f"{done} `tapster cards diff` lists what is new." if build else f"Build {catalog().build} is the newest."
    emit(as_json, {"updated": bool(build), "build": build or catalog().build}, words)


def ask_about_fetching(server: str) -> bool | None:
    """Asks whether the daemon may fetch card data. Returns None where there is no terminal to ask in."""
    from daemon.card_updates import consent_question

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return None
    return typer.confirm(consent_question(server))


def _show_changes(rules: "Rules", locale: str, as_json: bool) -> None:
    from sim.rules.pool import is_unknown_season

    changes = rules.changes()
    if as_json:
        for change in changes:
            emit_json({"card": change.card, "name": rules.catalog.name(change.card, locale), "change": change.change})
    elif changes:
        rows = (
            (one.change, one.card, rules.catalog.name(one.card, locale), rules.fidelity(one.card)) for one in changes
        )
        table(("Change", "Card", "Name", "Fidelity"), rows)
    else:
        say(f"Card data build {rules.catalog.build} has the pool and the texts that the definitions were written for.")
    if not as_json and is_unknown_season(rules.catalog):
        say(f"Its pool is of no season that Tapster knows, so it plays by the other rules of Season {rules.season}.")
    if not as_json and rules.season > rules.catalog.data_patch.season.number:
        say(f"It does not hold Season {rules.season}, whose new and changed cards rest on previews.")


def cards(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME | diff | update]", help="Part of a name, in any language, or an id."),
    ] = None,
    locale: Annotated[str | None, typer.Option(metavar="CODE", help="Show names in this language, as frFR.")] = None,
    patch_file: PatchFileOption = None,
    as_json: AsJson = False,
    automatic: Annotated[
        bool | None,
        typer.Option("--auto/--no-auto", help="With `update`: whether the daemon does it after each patch."),
    ] = None,
) -> None:
    """List or search the cards. `cards diff` lists what a patch has changed; `cards update` fetches newer card data."""
    from sim import TapsterError
    from sim.names import search

    if (query := " ".join(words or ())) == "update":
        return _update(automatic, as_json)
    if automatic is not None:
        raise TapsterError("--auto and --no-auto go with `tapster cards update`")
    rules = rules_in_force(patch_file)
    language = locale and _locale(rules, locale)
    if query == "diff":
        return _show_changes(rules, language or "enUS", as_json)
    infos = {info.card: info for info in rules.cards()}
    found = search(rules.catalog, query, infos) if query else dict.fromkeys(infos, "enUS")
    if not found:
        raise TapsterError(f"no Battlegrounds card has {query!r} in its name")
    rows = [_row(rules, rules.info(card), language or matched) for card, matched in found.items()]
    if as_json:
        for row in rows:
            emit_json(row)
    elif len(rows) > _IN_FULL_UP_TO:
        columns = ("card", "name", "kind", "tier", "fidelity")
        table([column.capitalize() for column in columns], ([row[column] for column in columns] for row in rows))
    else:
        for row in rows:
            tier, reason = f", tier {row['tier']}" * bool(row["tier"]), f": {row['reason']}" * bool(row["reason"])
            reason = _verdict(rules, str(row["card"])) if row["derived"] else reason
            say(f"{row['name']} ({row['card']}; {row['kind']}{tier}{_body(rules, str(row['card']))})")
            say(f"  {row['text'] or 'No text.'}\n  {row['fidelity']}{reason}")
            _show_derived(rules, str(row["card"]))


COMMANDS: Commands = {"cards": cards}
