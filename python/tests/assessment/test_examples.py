"""The analyses, and the conclusions that the walkthrough draws from its queries."""

import re

import pytest

from warehouse import PROJECT


@pytest.mark.parametrize("path", sorted(PROJECT.glob("analyses/*.sql")), ids=lambda path: path.stem)
def test_an_analysis_has_an_answer_in_the_demo(demo, path):
    assert demo.rows(re.sub(r"\{\{ ref\('(\w+)'\) \}\}", r"\1", path.read_text()))


def test_the_walkthrough_reads_its_results_correctly(demo):
    queries = re.findall(r"```sql\n(.*?)```", (PROJECT / "docs/walkthrough.md").read_text(), re.S)
    overall, in_class, *_, evidence, risks, notes = (demo.frame(query) for query in queries)
    assert overall.ror_lower.item() > 1
    assert in_class.ror_upper.item() < 1
    assert evidence.set_index("source").verdict["health records"] == "signal"
    assert risks.risk_ratio_upper.item() < 1
    assert len(notes) > 0
    assert notes.drugs.str.contains("apixaban").all()
