"""Finds error codes in a log line or a question, and words what the tables say of them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from analysis.diagnosis.signature import Text
from analysis.messages.catalogue import Catalogue
from analysis.vocabulary import Category, Language
from knowledge.article import KnowledgeArticle
from knowledge.code_tables import CodeRole, ErrorCode, look_up_code

_ID_PREFIX = "code-"
_LONGEST_TEXT = 4000
_LONGEST_QUESTION = 60
_MOST_CODES = 4

_IS = r"(?: is| of)?[ :=\[(]{1,4}"
_END = r"(?![\w-]|\.\d)"
_E_CODE = r"[EW][A-Z0-9]\d{4}"
_HEX_STATUS = r"(?i:0x0?7[0-9a-f]{6}|0x501[0-9a-f]{5})"
_ASCEND = (
    r"(?i:\bacl|\bnpu|ascend|\bcann\b|hccl|hixl|adxl|datadist|\bge\b|runtime result|\[FUNC:)"
    r"|\brt[A-Z]|\b(?:RUNTIME|FE|FFTS|AICPU|UDF)\(|OPS function"
)
_RESULT = (
    r"(?i:(?:err(?:or)?|ret(?:urn)?|inner)[ _]?(?:code|no)"
    r"|\b(?:error|ret|result|status|return(?:ed|s)?)|错误码)"
)
_ATB_STAGE = r"(?:(?:infer shape|setup|execute)(?: check)?|Launch|node\[\d+\])"
_SYMBOL = r"\b((?:ACL|ACLNN|HCCL_E|IBV_WC|GE|GRAPH|DRV_ERROR|FLOW_FUNC)_[A-Z0-9_]+|nccl[A-Z][A-Za-z]+)\b"

# The table's prefix, what the line must hold, and the code with its label.
_IN_LOG = (
    ("", "", rf"(?<![\w./=-])({_E_CODE})(?=[:)\[\]]| \[PID)"),
    ("", "", rf"{_RESULT}{_IS}({_E_CODE}){_END}"),
    ("", "", r"(?<![\w./=-])(ERR\d{5}) [A-Z]"),
    ("", "", _SYMBOL),
    ("", _ASCEND, rf"{_RESULT}{_IS}(\d{{6,10}}){_END}"),
    ("", "", r"\bfailed for \w+, errno:(\d{6})\b"),
    ("", _ASCEND + "|retCode", rf"{_RESULT}{_IS}({_HEX_STATUS})\b"),
    ("", "LLMStatusCode|(?i:datadist)", r"\b(LLM_[A-Z_]+)\b"),
    ("ATB", "", rf"{_ATB_STAGE} fail(?:, not call execute)?, error code: (\d{{1,2}}){_END}"),
    ("drvRetCode", "", rf"(?i)\bdrvRet(?:Code)?[ =]{{1,3}}(\d{{1,5}}){_END}"),
    ("HcclResult", "", rf"HCCL (?:function )?error.{{0,300}}?error code is (\d{{1,4}}){_END}"),
    ("HcclResult", "", r"hcclRet -> (\d{1,4})\b"),
    ("HcclResult", r"\bHCCL\(", r"errNo\[0x0{9}5[0-9a-f]{2}(?P<hex>[0-9a-f]{4})\]"),
    ("Xid", "", r"\bXid \([^)]{0,40}\): (\d{1,3})\b"),
    ("SXid", "", r"\bSXid \([^)]{0,40}\): (\d{5})\b"),
    ("IB status", "NET/IB", r"completion .{0,200}?with (?:error |status=)(\d{1,2})\b"),
    ("IB status", "", r"\bcqe err(?:or)? status\[(\d{1,2})\]"),
    ("NCCL result", "NCCL INFO", r"\.(?:cc|h|cu):\d+ -> (\d)\b"),
    ("NCCL result", "", r"\bNCCL Error (\d): "),
)
_IN_QUESTION = (
    ("", "", rf"(?i)(?<![\w./=-])({_E_CODE}|ERR\d{{5}}){_END}"),
    ("", "", rf"{_RESULT}{_IS}(\d{{6,10}}){_END}"),
    ("Xid", "", rf"(?i)\bxid[ :=]*(\d{{1,3}}){_END}"),
    ("SXid", "", rf"(?i)\bsxid[ :=]*(\d{{5}}){_END}"),
    ("ATB", "", rf"(?i)\batb ?(?:status|error|错误码)?(?: code)?[ :=]*(\d{{1,2}}){_END}"),
    ("HcclResult", "", rf"(?i)\bhccl ?(?:result|ret|error|错误码)(?: code)?[ :=]*(\d{{1,4}}){_END}"),
    ("NCCL result", "", rf"(?i)\bnccl ?(?:result|error|错误码)(?: code)?[ :=]*(\d){_END}"),
    ("IB status", "", rf"(?i)\b(?:ib|wc|cqe|rdma|completion) (?:status|error|状态)[ :=]*(\d{{1,2}}){_END}"),
)
_BARE_CODE = re.compile(
    rf"(?<![\w./=:\[(-])(?:\d{{6,10}}|{_HEX_STATUS}|(?:LLM|ERROR)_[A-Z_]+){_END}", re.ASCII
)
_QUESTION_WORDS = re.compile(
    r"(?i)\b(?:what|why|how|is|are|does|do|did|i|to|the|a|an|and|or|of|with|get|got|fix|explain|means?|meaning"
    r"|error|errors|codes?|failed|acl|aclnn|cann|npu|ascend|runtime|ge)\b"
    r"|什么|意思|含义|错误码?|报错|返回码|怎么办?|如何|解决|处理|原因|表示|[是和的了]|[\s?.,!。、]",
    re.ASCII,
)


def codes_in_lines(lines: Iterable[str]) -> list[ErrorCode]:
    """The most telling first. A number counts only with a code's label, on a line of its component."""
    return _known(name for line in lines for name in _names(line[:_LONGEST_TEXT], _IN_LOG))


def codes_in_query(query: str) -> list[ErrorCode]:
    """The query is a code, a question or a pasted log line."""
    text = unicodedata.normalize("NFKC", query[:_LONGEST_TEXT])
    names = [*_names(text, _IN_LOG), *_names(text, _IN_QUESTION)]
    # A bare number, or a name that others use too, counts only if the question is about nothing else.
    if len(text) <= _LONGEST_QUESTION and not _QUESTION_WORDS.sub("", _BARE_CODE.sub("", text)):
        names += _BARE_CODE.findall(text)
    return _known(map(_as_defined, names))


def meaning_of(code: ErrorCode, language: Language) -> str:
    say, meaning = Catalogue(language), code.meaning.say(language)
    return say("error_code.meaning", code=code.code, component=code.component, meaning=meaning)


def as_article(code: ErrorCode) -> KnowledgeArticle:
    return KnowledgeArticle(
        id=_ID_PREFIX + code.code.lower().replace(" ", "-"),
        category=code.step.category,
        title=Text(f"{code.code}: {code.meaning.en}", f"{code.code}：{code.meaning.zh}"),
        body=Text(_body(code, "en"), _body(code, "zh")),
        identifiers=tuple(filter(None, (code.code, code.symbol))),
        sources=code.sources,
    )


def code_article(id: str) -> KnowledgeArticle | None:
    code = look_up_code(id.removeprefix(_ID_PREFIX).replace("-", " ")) if is_code_id(id) else None
    return as_article(code) if code else None


def is_code_id(id: str) -> bool:
    return id.startswith(_ID_PREFIX)


def _body(code: ErrorCode, language: Language) -> str:
    say, step = Catalogue(language), code.step
    command = f" `{step.command}`" if step.command else ""
    category = say("error_code.category", category=say(f"term.category.{step.category}"))
    paragraphs = [
        say("space").join([meaning_of(code, language), say(f"error_code.role.{step.role}")]),
        say("error_code.next", step=step.say(language)) + command,
        None if step.category is Category.UNKNOWN else category,
        code.symbol and say("error_code.symbol", symbol=code.symbol),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _names(text: str, forms: Iterable[tuple[str, str, str]]) -> Iterator[str]:
    for prefix, context, pattern in forms:
        for found in re.finditer(pattern, text, re.ASCII) if re.search(context, text, re.ASCII) else ():
            yield f"{prefix} {int(found[1], 16) if found.lastgroup == 'hex' else found[1]}".strip()


def _as_defined(name: str) -> str:
    """CANN's warnings are numbered with its errors, and are often asked about with an E."""
    return f"W{name[1:]}" if name[0] in "Ee" and not look_up_code(name) else name


def _in_either_base(name: str) -> ErrorCode | None:
    """CANN prints one status in decimal in one place and in hexadecimal in another."""
    if not re.fullmatch(rf"[1-9]\d{{8,9}}|{_HEX_STATUS}", name):
        return look_up_code(name)
    return look_up_code(str(int(name, 0))) or look_up_code(hex(int(name, 0)))


def _known(names: Iterable[str]) -> list[ErrorCode]:
    codes = dict.fromkeys(filter(None, map(_in_either_base, names)))
    return sorted(codes, key=lambda code: list(CodeRole).index(code.step.role))[:_MOST_CODES]
