"""Hero powers that turn into other powers."""

from sim.language import Effect, do, new, who


def become(form: do.Source, *then: Effect) -> Effect:
    return do.transform(who.ME, form, then=then)


def choose_form(*forms: str) -> Effect:
    """Offers a choice among the forms that the power does not have now."""
    options = new.drawn(forms, unlike=who.ME.held())
    return do.discover(options, become(new.plain(who.SUBJECT)), size=len(forms), keep=False, kind="option")
