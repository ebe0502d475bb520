"""Registers `type: pvspark`. dbt looks for adapters in this namespace only."""

from pathlib import Path

from dbt.adapters.base import AdapterPlugin
from dbt_common.exceptions import DbtRuntimeError

try:
    from pvmart.spark.adapter import PvSparkAdapter
    from pvmart.spark.connections import PvSparkCredentials
except ModuleNotFoundError as error:
    raise DbtRuntimeError(f"{error}. Spark needs pvmart's optional extra, `spark`.") from None

Plugin = AdapterPlugin(
    adapter=PvSparkAdapter,
    credentials=PvSparkCredentials,
    include_path=str(Path(__file__).parents[2] / "include" / "pvspark"),
    dependencies=["spark"],
)
