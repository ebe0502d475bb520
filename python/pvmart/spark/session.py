"""Starts the Spark session."""

import atexit
import os
import shutil
import sys
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from threading import Lock

import pyspark
from pyspark.sql import SparkSession

from pvmart.errors import InputError

# Results depend on these, so no profile can change them.
_SEMANTICS = {
    # dbt-spark turns this off, and then a count that overflows wraps round in silence.
    "spark.sql.ansi.enabled": "true",
    "spark.sql.ansi.doubleQuotedIdentifiers": "true",
    # Or `${name}` in a user's text would be replaced.
    "spark.sql.variable.substitute": "false",
    "spark.sql.session.timeZone": "UTC",
}
_starting = Lock()
_started: dict[str, SparkSession] = {}


def open_session(
    folder: Path | str | None = None, settings: Mapping[str, str] | None = None
) -> SparkSession:
    """This process's session. With `folder`, it sees the tables that a build has left there."""
    with _starting:
        if session := _started.get("session"):
            return session
        if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
            raise InputError("Spark needs Java 17 or later. Install it, or set JAVA_HOME.")
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        # Only Arrow data passes through here, never pandas's.
        warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
        options = {
            "spark.log.level": "ERROR",
            "spark.executor.syncLogLevel.enabled": "true",
            "spark.ui.showConsoleProgress": "false",
            **(_stored_in(Path(folder).absolute()) if folder else {}),
            **(settings or {}),
            **_SEMANTICS,
        }
        master = options.get("spark.master", "")
        if master.startswith("local"):
            # No Spark setting covers every port that a local cluster opens.
            os.environ["SPARK_LOCAL_IP"] = os.environ["SPARK_LOCAL_HOSTNAME"] = "127.0.0.1"
        if master.startswith("local-cluster"):
            os.environ["SPARK_HOME"] = _scratch_home()
        builder = SparkSession.builder.appName("pvmart").config(map=dict(options))
        session = builder.enableHiveSupport().getOrCreate()
        atexit.register(session.stop)
        _started["session"] = session
        return session


def _scratch_home() -> str:
    """Local executors write under SPARK_HOME, which would be the installed package."""
    home = tempfile.mkdtemp(prefix="pvmart-spark-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    for part in ("bin", "jars", "python"):
        Path(home, part).symlink_to(Path(pyspark.__file__).with_name(part))
    return home


def _stored_in(folder: Path) -> dict[str, str]:
    if not folder.parent.is_dir():
        raise InputError(f"Spark's tables cannot be kept in {folder.parent}: it is not a folder.")
    folder.mkdir(exist_ok=True)
    return {
        "spark.master": "local[*]",
        "spark.ui.enabled": "false",
        "spark.driver.memory": "4g",
        "spark.sql.warehouse.dir": str(folder / "tables"),
        "spark.hadoop.javax.jdo.option.ConnectionURL": f"jdbc:derby:{folder}/catalog;create=true",
        "spark.driver.defaultJavaOptions": f'"-Dderby.stream.error.file={folder}/catalog.log"',
    }
