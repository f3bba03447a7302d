"""One line of a list as people type it in a chat: its number, its names, and the remarks round them."""

import re
from collections.abc import Sequence

from tournaments.desk.rosters.contents import has_given_name, is_full_name, is_name, is_status
from tournaments.desk.rosters.headings import is_heading, part_of
from tournaments.desk.rosters.lexicon import LINES, LONGEST_TEXT, STATUSES, UNKNOWN
from tournaments.desk.rosters.statuses import CROSS, TICK, Status, answer_of
from tournaments.names import EMAIL_ADDRESS, LIST_MARK, tidy_name

SHORT_LABELS = {"in", "out", "yes", "no", "subs", "paid"}
BARE_NUMBER = re.compile(r"#?(\d{1,4})(?: +(?=\D)|$)")
NEXT_NUMBER = re.compile(r"\s+(?=\d{1,3}[.)]\s*[^\W\d])")
EMPHASIS = re.compile(r"(\*{1,2}|_{1,2})(\w.*?)\1(:?)")
STRUCK = re.compile(r"(~{1,2})(.+?)\1")
BOX = re.compile(r"^\[[ xX]?\]\s*")
MENTION = re.compile(r"^@~?(?=[^\W\d_]+ [^\W\d_])")
"""A chat puts it before a name. A handle of one word keeps it."""
PHONE = re.compile(r"[\s,;:–-]{1,4}\(?\+?\d[\d ()/.-]{7,20}\d\)?$")
PLUS_ONE = re.compile(r"\s+\(?\+ ?\d\)?$")
REMARK = re.compile(r"(.+?)(?:\s*[(\[]([^()\[\]]+)[)\]]|(?:\s+[-–—=]+>?|[,:])\s+(.+))")
SIGN = re.compile(f"{TICK.pattern}|{CROSS.pattern}")
LEAD_IN = re.compile(r"^\S+(?: \S+)*? [a-z]{2,} (?=[A-Z]\S*(?: [A-Z]\S*)*$)")
"""As in "Tonight we have Ana"."""
BETWEEN_NAMES = re.compile(r"\s*[,;、，]\s*|\s+[/•·|]\s+")
PLAIN_AND = re.compile(r"\s(?:and|und|et|och|&)\s")
AND = re.compile(r"(?:^|\s+)(?:and|und|et|y|e|en|og|och|i|ja|и|&|\+)\s+")


def unnumbered(texts: Sequence[str]) -> list[tuple[str, bool]]:
    """Each text without its number or bullet, and whether it had one.

    A number with no stop after it, as in 50 Cent, goes only if the list counts up.
    """
    bare = [int(found[1]) for text in texts if (found := BARE_NUMBER.match(text))]
    counts_up = len(bare) > 1 and all(
        n in (1, before + 1) for before, n in zip([0, *bare], bare, strict=False)
    )
    plain = []
    for text in texts:
        rest = LIST_MARK.sub("", text)
        if counts_up and rest == text:
            rest = BARE_NUMBER.sub("", text, count=1) if BARE_NUMBER.match(text) else text
        rest = BOX.sub("", rest)
        plain.append((MENTION.sub("", rest), rest != text))
    return plain


def unemphasized(text: str) -> str:
    found = EMPHASIS.fullmatch(text) if len(text) < LONGEST_TEXT else None
    return found[2] + found[3] if found else text


def is_first(text: str) -> bool:
    """Whether it has the number 1."""
    return bool(re.match(r"[#(]?0?1(?!\d)", text))


def label_of(heading: str) -> str:
    """Without a count or a remark in brackets."""
    return re.sub(r"\([^()]*\)", "", heading).strip()


def labelled(text: str) -> tuple[str, str, str]:
    """Cut at its colon, or at the dash of "Waiting list - Ana"."""
    label, dash, rest = text.partition(" - ")
    if dash and is_status(label) and section_of(label) and is_one_name(rest):
        return label, dash, rest
    return text.partition(": ")


def is_one_name(text: str) -> bool:
    """Also if it is typed with no capitals."""
    is_plain = len(text.split()) < 3 and set(LINES.tags(text)) == {UNKNOWN}
    return is_name(text) or (is_plain and is_name(text.title()))


def section_of(text: str) -> Status | None:
    """What a line such as "Waiting list:" says of the names below it."""
    if len(text) > LONGEST_TEXT:
        return None
    label = label_of(text)
    if has_given_name(label) and is_name(label):
        return None
    tags = set(STATUSES.tags(label))
    is_label = text.rstrip("*_").endswith(":") or not is_name(label)
    if set(LINES.tags(label)) == {"staff"}:
        return "gone"
    if set(LINES.tags(label)) == {"pending"}:
        return "waiting"
    is_bare = label == text and label.isalpha() and len(label) < 5
    if is_bare and label.casefold() not in SHORT_LABELS:
        return None  # Somewhere, most short words are names.
    if is_status(label) or (is_label and tags & {"waiting", "gone"} and len(label.split()) < 5):
        answer = answer_of(label)
        return "gone" if answer == "no" else "registered" if answer == "yes" else answer
    if text.endswith(":") and (answer := answer_of(label)) in ("waiting", "unsure", "gone"):
        return answer if answer == "waiting" or len(label.split()) < 6 else None
    if part_of(label) == "name" and is_heading(label) and (is_label and not re.search(r"\d", label)):
        return "registered"
    return None


def is_vacant(text: str) -> bool:
    """Whether it stands for a place that nobody has taken."""
    return set(LINES.tags(text)) == {"vacant"} or not text.strip(" .…_?-–—")


def several_names(text: str) -> list[str]:
    """The names on a line that has several. "O'Neil, Jr." is one."""
    text = re.sub(r"\s{2,}", " ", text.replace("\t", ","))
    if len(numbered := NEXT_NUMBER.split(text)) > 1:
        return [LIST_MARK.sub("", each).rstrip(",;") for each in numbered]
    if len(text) > 1 and text.endswith(".") and text[-3:-1].islower():
        text = text[:-1]
    *pieces, last = list(filter(None, BETWEEN_NAMES.split(text))) or [""]
    if max(map(len, [*pieces, last])) > LONGEST_TEXT:
        return []
    ends = list(filter(None, AND.split(last, maxsplit=1)))
    # Ortega y Gasset is one person.
    is_sure = bool(PLAIN_AND.search(last)) and all(map(is_name, ends))
    is_two = is_sure or (bool(pieces and ends) and len(ends[-1].split()) >= min(2, len(pieces[-1].split())))
    # So is Karl von und zu Liechtenstein.
    is_one = len(ends) == 2 and _ends_in_a_particle(ends[0])
    pieces += ends if not is_one and (is_two or all(map(is_full_name, ends))) else [last]
    if len(pieces) < 2:
        return []
    if len(pieces) > 2 and not is_name(pieces[0]) and all(map(is_name, pieces[1:])):
        pieces[0] = LEAD_IN.sub("", pieces[0])
    bare = [without_remark(EMAIL_ADDRESS.sub("", piece).strip(' <>"'))[0] for piece in pieces]
    if not all(bare) or any(is_status(name) and not has_given_name(name) for name in bare):
        return []
    if len(pieces) == 2:
        return pieces if all(map(is_full_name, bare)) or (is_sure and pieces == ends) else []
    named = sum(is_name(name) or " " not in name for name in bare)
    return pieces if 4 * named >= 3 * len(bare) and not any(name[0].isdecimal() for name in bare) else []


def _ends_in_a_particle(text: str) -> bool:
    *before, word = text.split()
    return bool(before) and word.islower() and LINES.tags(word) == ("particle",)


def without_remark(text: str) -> tuple[str, str, Status | None]:
    """A name, the remark that followed it, as in "Ana (paid)", and the status that it gives."""
    if struck := STRUCK.match(text):
        return struck[2], text, "gone"
    if text.replace(" ", "").isalpha() and text.istitle():
        return text, "", None
    name, remarks = text, list[str]()
    if (signs := SIGN.findall(name)) and (rest := SIGN.sub("", name).strip()):
        name, remarks = rest, signs
    for tail in (PLUS_ONE, PHONE):
        if (found := tail.search(name)) and found.start():
            name = name[: found.start()]
            remarks += [found[0].strip()] if tail is PLUS_ONE else []
    if found := REMARK.fullmatch(name):
        remark = found[2] or found[3]
        is_words = " " in remark and not is_name(remark)
        if (is_status(remark) and not has_given_name(remark)) or (
            is_words and (is_name(found[1]) or answer_of(remark) in ("gone", "waiting"))
        ):
            name, remarks = found[1], [remark, *remarks]
    else:
        most, _space, last = name.rpartition(" ")
        is_apart = last.islower() != most.islower() or last.isupper() != most.isupper()
        if is_apart and is_name(most) and set(STATUSES.tags(last)) & {"gone", "waiting", "kept", "maybe"}:
            name, remarks = most, [last, *remarks]
    said = " ".join(remarks)
    answer = answer_of(said)
    if answer == "no":
        answer = None if UNKNOWN in STATUSES.tags(said) else "gone"
    return name, said, "registered" if answer == "yes" else answer


def without_address(text: str) -> str:
    """Names are public."""
    name = tidy_name(text)
    if "@" in name and EMAIL_ADDRESS.search(name):
        name = tidy_name(re.sub(rf"[<(]?{EMAIL_ADDRESS.pattern}[>)]?", "", name)).strip(' ,;:<>-–"')
    return name
