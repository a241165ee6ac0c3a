"""Which particular case of an entry a question is about."""

from referee.rulebook.asking.evidence import evidence
from referee.rulebook.asking.moments import patterns, shows
from referee.rulebook.asking.ranker import case_scores
from referee.rulebook.asking.retelling import Retelling
from referee.rulebook.asking.story import Story, subject
from referee.rulebook.entries import WHOLE_ENTRY

# What a cue adds to a case's score, for each telling of the story that has it.
_CUE = 0.6
# What a case without any cue must be ahead of the whole entry by.
_UNCUED = 0.35


def cued(topic: str, retelling: Retelling) -> list[str]:
    """The cases that a question has the telling shape of."""
    concepts, moments = retelling.concepts, retelling.moments
    cues = patterns("cues").get(topic, {})
    return [case for case, ways in cues.items() if shows(ways, concepts, moments)]


def likely_cases(topic: str, story: Story) -> tuple[str, ...]:
    """Those that fit it better than the entry as a whole, best first."""
    totals = dict.fromkeys([WHOLE_ENTRY, *patterns("cues").get(topic, {})], 0.0)
    for retelling, share in story.tellings:
        found = case_scores(topic, evidence(retelling), retelling.language)
        signs = cued(topic, retelling)
        for case in totals:
            lead = 0 if case == WHOLE_ENTRY else _CUE if case in signs else -_UNCUED
            totals[case] += share * (found.get(case, 0) + lead)
    ranked = sorted(totals, key=lambda case: -totals[case])
    return tuple(case for case in ranked[: ranked.index(WHOLE_ENTRY)] if _may_answer(case, story))


def _may_answer(case: str, story: Story) -> bool:
    """The scoreboard keeps out of a question that speaks of anything which it does not show."""
    shown = patterns("moments")["scoreboard"].get(case)
    return shown is None or subject(story.point) <= {*shown.split()}
