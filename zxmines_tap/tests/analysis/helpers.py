from zxmines_tap.analysis.facts import Facts
from zxmines_tap.tests.helpers import built


def facts_of(text):
    build = built(text)
    return Facts(build.listing, build.written, build.autostart)


def name_of(facts, index):
    """A step as `line:statement`."""
    statement = facts.steps.statement(index)
    return "{}:{}".format(*statement.origin.place) if statement else "end"


def index_of(facts, name):
    return [name_of(facts, index) for index in range(facts.steps.end)].index(name)
