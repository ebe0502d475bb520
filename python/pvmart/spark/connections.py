"""The profile's fields, and dbt's connections to the one Spark session."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbt.adapters.contracts.connection import Connection, ConnectionState
from dbt.adapters.spark import session as stock
from dbt.adapters.spark.connections import (
    SparkConnectionManager,
    SparkConnectionMethod,
    SparkCredentials,
)
from dbt_common.exceptions import DbtRuntimeError
from pyspark.sql import SparkSession

from pvmart.errors import InputError
from pvmart.spark.session import open_session


@dataclass
class PvSparkCredentials(SparkCredentials):
    method: SparkConnectionMethod = SparkConnectionMethod.SESSION
    host: str | None = "unused"
    # A folder for the tables and their catalog, where Spark has no metastore of its own.
    path: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.path:
            self.path = str(Path(self.path).absolute())

    @property
    def type(self) -> str:
        return "pvspark"

    def _connection_keys(self) -> tuple[str, ...]:
        return ("schema", "path")

    def session(self) -> SparkSession:
        try:
            return open_session(self.path, self.server_side_parameters)
        except InputError as error:
            raise DbtRuntimeError(str(error)) from None


class _Handle(stock.SessionConnectionWrapper):
    def __init__(self, connection: Connection) -> None:
        super().__init__(stock.Connection())
        self.connection, self.context = connection, connection.credentials.session().sparkContext

    def execute(self, sql: str, bindings: list[Any] | None = None) -> None:
        # Spark's own pages and event log then name the dbt node behind each job.
        self.context.setJobDescription(self.connection.name)
        super().execute(sql, bindings)

    def cancel(self) -> None:
        self.context.cancelAllJobs()


class PvSparkConnectionManager(SparkConnectionManager):
    TYPE = "pvspark"

    @classmethod
    def open(cls, connection: Connection) -> Connection:
        if connection.state != ConnectionState.OPEN:
            connection.handle = _Handle(connection)
            connection.state = ConnectionState.OPEN
        return connection
