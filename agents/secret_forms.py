"""The forms in which logs show credentials, and a search for them in a text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from analysis.scan.prefilter import Prefilter

_Span = tuple[int, int]

_KEY = r"(?:api|access|secret|private|account|license|model|auth|client|master|app|ssh|wandb)[ ._-]?key"
# The value of one of these names is a secret, however it looks.
_SURE_NAME = (
    r"passw(?:or)?d|passphrase|[_-]pwd|密码|口令|密钥"
    rf"|{_KEY}(?:[ ._-]?(?:id|secret))?|(?:client|app|api)[._-]?secret"
    r"|(?:hf|hub|access|auth|api|session|security|sts|refresh|bearer|github|gitlab|private)[._-]?token"
)
_MODEL_TOKEN = (
    "eos bos pad unk sep cls mask eod eot image video audio start end stop first last next new per prompt "
    "output special unexpected"
)
# These are also ordinary words, so a number, a path or a word in a sentence after one is no secret.
_LIKELY_NAME = (
    "token"
    + "".join(f"(?<!{kind}[ _-]token)" for kind in _MODEL_TOKEN.split())
    + r"|secret|credentials?|[_-]auth|authorization|cookie|appcode|令牌|(?<![a-z0-9])(?:[as]k|pwd)"
    r"|(?:db|user|admin|root|redis|mysql|smtp|ftp|ssh|proxy|git|registry)[_-]?pass"
)
_NAME = rf"(?i:(?P<sure>{_SURE_NAME})|(?P<likely>{_LIKELY_NAME}))"
_NAME_HINT = (
    rf"pass|pwd|{_KEY}|secret|token\b|credential|auth|cookie|appcode|密码|口令|密钥|令牌|(?:\b|_)[as]k\b"
)
_QUOTE = r"\\?[\"']"
_ASSIGNED = rf"(?:{_QUOTE})?\]?(?:[ \t]*(?:=>|=(?!=)|:(?!:)|：)[ \t]*|[ \t]+\.{{3,}}[ \t]+)"
# Between two arguments, in a shell's line or in Python's list.
_NEXT = rf"(?:{_QUOTE},[ \t]*|[ \t]+)(?![\"']?-)"
_SCHEME = r"(?P<scheme>(?i:bearer|basic|token|obs|oss|aws|[a-z0-9]{3,4}-hmac-sha256) +)?"
# Without quotes, a value ends at a space, a closing quote or the next setting.
_VALUE = (
    rf"(?:[bu]?(?P<quote>{_QUOTE}))?{_SCHEME}(?P<secret>(?(quote)(?:(?!(?P=quote))[^\n])+"
    rf"|(?:(?![,;&][\w.-]{{1,40}}=|(?:{_QUOTE}|`)(?!\w))[^\s，。；（）])+))"
)
_RANDOM = r"(?=[\w+/=%]{0,64}\d)(?P<secret>[A-Za-z0-9+/=%]{16,})"
_ARGUMENT = r"[\"'](?P<secret>[^\s\"']{8,})[\"'](?=[ \t]*[,)])"

_NO_VALUE = re.compile(
    r"(?i:none|null|nil|true|false|str|required|missing|not|is|or|and|to|via|the|\*+|x{3,}|…)\.?"
    r"|\$\{?[A-Z_]+\}?|\$\(.*|<[A-Za-z_/|-]*>?|\[[A-Z_]+\]?|\{\w*\}?|\W*"
    r"|(?:self|args|cfg|config|kwargs|os)[.\[].*|[a-z_]+\((?:[\"'].*)?|[a-z_]+(?:\.\w+)+\(.*"
)
_ORDINARY = re.compile(r"[-+]?[\d.]{1,12}(?:[mun]?s)?|[~.]*/[a-z_][\w.-]*(?:/[\w.-]+)*/?")
_WORD = re.compile(r"[A-Z]?[a-z]{1,15}[.:]?|[\u4e00-\u9fff]+")
_VARIABLE = re.compile(r"(?:[a-z]+_)*(?:token|key|password)[,)}]+|(?:[A-Z]+_)*(?:TOKEN|KEY|PASSWORD)[,)}\]]+")
_CLOSING = ",;)]}"
_OTHER_SPACE = re.compile(r"[^\S\x00-\x7f]")


class _Form(NamedTuple):
    hint: str
    """Matches the lower case of every text that holds the form. Other lines skip the pattern."""
    pattern: str
    """Its group ``secret`` is cut."""
    within: str = r"(?s).+"
    """The parts of a text in which the pattern is looked for."""


def _options(program: str, flags: str) -> _Form:
    """Short options, which mean a secret only to this program."""
    pattern = rf"(?<![\w-])(?:{flags})(?:=|{_NEXT}){_VALUE}"
    return _Form(program, pattern, within=rf"(?:{program})(?:(?! && |; | \| ).)*")


_FORMS = (
    _Form(_NAME_HINT, rf"{_NAME}{_ASSIGNED}{_VALUE}"),
    _Form(_NAME_HINT, rf"(?:(?<![\w-])--|\baws configure set )[^\s=]{{0,40}}?{_NAME}{_NEXT}{_VALUE}"),
    # A variable of a pod's manifest, and an element of an object store's XML reply.
    _Form(_NAME_HINT, rf"{_NAME}{_QUOTE}, ?{_QUOTE}value{_ASSIGNED}{_VALUE}"),
    _Form(r"</", rf"(?:{_NAME}|SignatureProvided)>(?P<secret>[^<>\n]{{1,4000}})</"),
    _Form(r"cookie", rf"(?i:cookie){_ASSIGNED}(?:{_QUOTE})?[\w.-]+=(?P<secret>[^\n\"']+)"),
    _Form(r"bearer", r"(?i:bearer)[ \t]+(?![a-z]{1,15}\b)(?P<secret>[\w.~+/=-]{8,})"),
    _Form(r"signature|_key|_pass", rf"(?:(?i:signature)|[A-Z]_KEY|_PASS){_ASSIGNED}(?:{_QUOTE})?{_RANDOM}"),
    _Form(r"[?&](?:key|sig)", r"[?&](?i:key|sig|sign|signature)=(?P<secret>[^\s&\"']{8,})"),
    # In a URL, a password may hold "@" or "/", and a shortened title may end before the "@".
    _Form(
        r"://[^ /]*:",
        r"://[^\s/:\[\"']{0,200}:(?!\d{1,5}(?:[/,;]|…(?!@)))(?P<secret>[^\s/\"]{1,500}(?=@(?!sha256:))"
        r"|[^\s@\"']{1,500}(?=@(?!sha256:)|…))",
    ),
    _Form(r"://[^ /]*[:@]", r"://(?P<secret>[\w-]{20,500})(?::[^\s@]{0,500})?@"),
    _Form(r"login .* password ", r"\blogin \S+ password (?P<secret>\S+)"),
    _options(r"obsutil|ossutil", "-i|-k|-t"),
    _options(r"ma-cli", "-ak|-sk|-p"),
    _Form(r"curl", rf"(?<![\w-])(?:-u|--user)(?:=|{_NEXT})?[^\s:]{{1,200}}:{_VALUE}", within=r"\bcurl\b.*"),
    _Form(
        r"sshpass|login",
        rf"(?:sshpass|(?:docker|podman)\W{{1,4}}login)\b.{{0,200}}?(?<![\w-])-p(?:=|{_NEXT})?{_VALUE}",
    ),
    _Form(
        r"wandb",
        rf"wandb{_NEXT}[\"']?login(?:[\"', ]+(?:--[\w-]+(?:=[^\s\"']+)?|https?://[^\s\"']+)){{0,6}}"
        r"[\"', ]+(?P<secret>(?![a-z]{1,15}\b)\w[\w-]{7,})",
    ),
    _Form(
        r"mc (?:alias set|config host add) ",
        r"\bmc (?:alias set|config host add) \S+ \S+ (?P<secret>\S+ \S+)",
    ),
    # Arguments by position, as a traceback's source line shows them.
    _Form(
        r"(?:auth|obsclient|credentials|login)\(",
        rf"(?:(?<=\()|(?<=, )|(?<=,)|(?<=key=)){_ARGUMENT}",
        within=r"(?:set_auth|Auth|ObsClient|Credentials|login)\([^)\n]*\)?",
    ),
    # Keys that their issuers made recognisable. The prefix stays, and tells which key it was.
    _Form(
        r"\b(?:sk-|hf_|api_org_|wandb_v1_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|whsec_|aiza)",
        r"\b(?:sk-|hf_|api_org_|wandb_v1_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|whsec_|AIza)"
        r"(?=[\w-]{0,40}?(?:[A-Za-z0-9]{16}|[A-Z]))(?P<secret>[\w-]{16,}|[\w-]{4,}(?=…))",
    ),
    _Form(
        r"\b(?:akia|asia|ltai)",
        r"\b(?:AKIA|ASIA|LTAI)(?P<secret>[A-Za-z0-9]{12,}(?::[A-Za-z0-9+/=]{20,})?)",
    ),
    _Form(r"local-", r"\blocal-(?P<secret>[0-9a-f]{40})\b"),
    _Form(r"loganalyzer_", r"\bloganalyzer_(?P<secret>[0-9a-f]{48})\b"),
    _Form(r"eyj", r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}\.[\w.-]{8,})"),
    # A private key, on one line or as the lines of its body.
    _Form(r"private key-", r"PRIVATE KEY-----(?P<secret>[^\n-]{16,})"),
    _Form(
        r"(?:^| |\t)[a-z0-9+/]{64}",
        r"(?m)(?<!\S)(?=[a-z0-9+/]{0,76}[A-Z])(?=[A-Z0-9+/]{0,76}[a-z])"
        r"(?P<secret>(?:/|[A-Za-z0-9+][A-Za-z0-9+/]{0,12})[A-Za-z0-9+/]{63}={0,2})$",
    ),
)


def find_secrets(text: str) -> Iterator[_Span]:
    """The start and end of each secret. They come in no order, and may overlap."""
    text = _with_plain_spaces(text)
    hinted = _hinted_forms(text)
    for number, form in enumerate(_FORMS if hinted else ()):
        if hinted >> number & 1:
            # Chinese is written without spaces, so its characters must not count as part of a word.
            for part in re.finditer(form.within, text, re.ASCII):
                matches = re.compile(form.pattern, re.ASCII).finditer(text, *part.span())
                yield from filter(None, map(_secret_in, matches))


def may_hold_secrets(text: str) -> bool:
    return bool(_hinted_forms(_with_plain_spaces(text)))


def _with_plain_spaces(text: str) -> str:
    """Text that was pasted from a page or a chat has no-break and full-width spaces."""
    return text if text.isascii() else _OTHER_SPACE.sub(" ", text)


def _hinted_forms(text: str) -> int:
    """A bit for each form whose hint the text holds."""
    return _hints().mask(text.lower().encode(errors="replace").decode())


def _secret_in(found: re.Match[str]) -> _Span | None:
    """None for a placeholder, for source code such as ``f(token=token)``, and for ordinary text."""
    groups, start = found.groupdict(), found.start("secret")
    is_bare = "quote" in groups and not groups["quote"]
    value = found["secret"].rstrip(_CLOSING) if is_bare else found["secret"]
    before = found.string[found.start() : start]
    if _NO_VALUE.fullmatch(value) or (is_bare and _VARIABLE.fullmatch(found["secret"])):
        return None
    is_sentence = is_bare and "=" not in before and not groups["scheme"] and _WORD.fullmatch(value)
    if groups.get("likely") and (is_sentence or _ORDINARY.fullmatch(value)):
        return None
    return start, start + len(value)


@cache
def _hints() -> Prefilter:
    return Prefilter([form.hint for form in _FORMS])
