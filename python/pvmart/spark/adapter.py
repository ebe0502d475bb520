"""dbt-spark's adapter, extended to run Python models in dbt's own Spark session."""

import re
from pathlib import Path
from typing import Any
from uuid import uuid4

import pyarrow as pa
from dbt.adapters.base import PythonJobHelper, available
from dbt.adapters.spark.impl import SparkAdapter
from dbt_common.exceptions import DbtRuntimeError
from pyarrow import csv

from pvmart.errors import InputError
from pvmart.spark.connections import PvSparkConnectionManager, PvSparkCredentials
from pvmart.spark.frames import to_frame


class SessionJob(PythonJobHelper):
    def __init__(self, parsed_model: dict[str, Any], credentials: PvSparkCredentials) -> None:
        self.model, self.session = parsed_model, credentials.session()

    def submit(self, compiled_code: str) -> None:
        self.session.sparkContext.setJobDescription(self.model["unique_id"])
        code = compile(compiled_code, self.model["original_file_path"], "exec")
        try:
            exec(code, {"__name__": "__dbt_model__", "spark": self.session})
        except InputError as error:
            raise DbtRuntimeError(str(error)) from None


# dbt derives the module dbt.adapters.pvspark from this name.
class PvSparkAdapter(SparkAdapter):
    ConnectionManager = PvSparkConnectionManager

    @property
    def default_python_submission_method(self) -> str:
        return "session"

    @property
    def python_submission_helpers(self) -> dict[str, type[PythonJobHelper]]:
        return {"session": SessionJob}

    @available
    def shared_folder(self, folder: str) -> str:
        """A folder of the driver's, as executors that mount it at the same path can find it."""
        return "file:" + re.sub(r"([\\*?\[\]{}])", r"\\\1", Path(folder).absolute().as_posix())

    @available.parse(lambda *_: "")
    def select_from_csv(self, path: str, types: list[str], delimiter: str = ",") -> str:
        """A query for the rows of a small file that only the driver can see."""
        parsing = csv.ParseOptions(delimiter=delimiter, newlines_in_values=True)
        names = csv.open_csv(path, parse_options=parsing).schema.names
        as_text = csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
        )
        rows = csv.read_csv(path, parse_options=parsing, convert_options=as_text)
        view = f"csv_{uuid4().hex}"
        to_frame(self.config.credentials.session(), rows).createTempView(view)
        columns = zip(map(self.quote, names), types, strict=True)
        return f"select {', '.join(f'cast({c} as {t}) as {c}' for c, t in columns)} from {view}"
