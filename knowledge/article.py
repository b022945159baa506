"""Short bilingual articles on mechanisms and procedures, one YAML file each under ``articles``.

A file is named by its id, which signatures and stored reports refer to. Each text has ``en`` and ``zh``, with
the same paragraphs and commands. Single line breaks are joined, and log messages stand in double quotes. An
identifier is one word, and ``sources`` says where the facts can be checked.
"""

import re
from functools import cache
from pathlib import Path

import msgspec
import yaml

from analysis.diagnosis.signature import Text
from analysis.report.verdict import Citation
from analysis.vocabulary import Category, Language
from knowledge.catalog import KnowledgeError

ARTICLE_FOLDER = Path(__file__).with_name("articles")

# The base loader keeps codes such as 507015 and 80E01801 as text.
_LOADER = yaml.CBaseLoader
_SOFT_BREAK = re.compile(r"(?<!\n)\n(?!\n)")


class KnowledgeArticle(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: str
    category: Category
    """What such faults usually turn out to be; ``unknown`` for a procedure that serves any fault."""
    title: Text
    body: Text
    """Paragraphs with a blank line between them. Commands are in backticks."""
    keywords: Text = Text("", "")
    """What people call the problem, where the text uses other words. Only retrieval reads them."""
    identifiers: tuple[str, ...] = ()
    """Codes, variables and names that the article explains. A query that holds one finds the article."""
    sources: tuple[str, ...] = ()

    def citation(self, language: Language) -> Citation:
        return Citation(id=self.id, title=self.title.say(language))


@cache
def load_articles() -> tuple[KnowledgeArticle, ...]:
    """The shipped articles, in order of id."""
    return tuple(read_article(path) for path in sorted(ARTICLE_FOLDER.glob("*.yaml")))


def read_article(path: Path) -> KnowledgeArticle:
    try:
        article = msgspec.convert(yaml.load(path.read_bytes(), _LOADER), KnowledgeArticle)
    except (OSError, yaml.YAMLError, msgspec.ValidationError) as error:
        raise KnowledgeError(f"{path}: {error}") from error
    # YAML's own folding would put spaces into Chinese text.
    body = Text(en=_SOFT_BREAK.sub(" ", article.body.en), zh=_SOFT_BREAK.sub("", article.body.zh))
    return msgspec.structs.replace(article, body=body)
