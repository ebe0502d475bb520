"""Prints medspaCy's notes per second. Run by the Python that PVMART_MEDSPACY_PYTHON names.

Takes a JSON file with `terms` and `texts`. Loading the pipeline is not timed.
"""

import json
import sys
import time
from pathlib import Path

import medspacy
from loguru import logger
from medspacy.ner import TargetRule

logger.remove()
work = json.loads(Path(sys.argv[1]).read_text())
nlp = medspacy.load()
nlp.get_pipe("medspacy_target_matcher").add([TargetRule(term, "TERM") for term in work["terms"]])
start = time.perf_counter()
list(nlp.pipe(work["texts"]))
print(len(work["texts"]) / (time.perf_counter() - start))
