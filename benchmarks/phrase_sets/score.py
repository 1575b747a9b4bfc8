"""Compares what was heard with what was said, without case or punctuation."""

import re
from dataclasses import dataclass


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def word_edits(words: list[str], others: list[str]) -> int:
    costs = list(range(len(others) + 1))
    for row, word in enumerate(words):
        above, costs = costs, [row + 1]
        for column, other in enumerate(others):
            costs.append(min(above[column] + (word != other), above[column + 1] + 1, costs[column] + 1))
    return costs[-1]


def phrases_in(words: list[str], phrases: set[str]) -> set[str]:
    runs = (words[begin:end] for end in range(len(words) + 1) for begin in range(end))
    return phrases.intersection(map(" ".join, runs))


@dataclass
class Score:
    said: int = 0  # the names in the recordings
    found: int = 0
    false: int = 0  # phrases of the list that were heard, though not said
    words: int = 0
    word_errors: int = 0


def score(said: list[str], heard: list[str], names: list[str], listed: list[str]) -> Score:
    wanted, favoured = ({" ".join(words_of(phrase)) for phrase in each} for each in (names, listed))
    total = Score()
    for truth, guess in zip(map(words_of, said), map(words_of, heard), strict=True):
        present = phrases_in(truth, wanted)
        total.said += len(present)
        total.found += len(phrases_in(guess, present))
        total.false += len(phrases_in(guess, favoured) - phrases_in(truth, favoured))
        total.words += len(truth)
        total.word_errors += word_edits(truth, guess)
    return total
