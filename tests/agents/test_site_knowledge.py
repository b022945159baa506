import pytest

from agents.site_knowledge import cards_naming
from knowledge.folder import KnowledgeFolder
from knowledge.importing.importer import import_document
from knowledge.index import KnowledgeIndex

MANUAL = """\
## 光模块故障
现象：网管上报光模块接收功率低告警。
处理：更换光模块。
## A port flaps
Symptom: The alarm NpuLinkDown (port) is raised.
Fix: Reseat the cable.
"""


@pytest.mark.parametrize(
    ("alarm", "titles"),
    [("光模块接收功率低", ["光模块故障"]), ("NpuLinkDown (port)", ["A port flaps"]), ("LinkDown", [])],
)
def test_a_card_is_found_by_the_whole_name_of_an_alarm_in_either_language(tmp_path, alarm, titles):
    folder = KnowledgeFolder(tmp_path)
    import_document(folder.documents, "manual.md", MANUAL)
    assert [one.card.title for one in cards_naming([alarm], KnowledgeIndex(folder.articles()))] == titles
