"""Runs dbt on the project that comes with this package."""

import os
from collections.abc import Sequence
from pathlib import Path

from pvmart.warehouse import connect, warehouse_path


def project_folder() -> Path:
    """The dbt project: inside the package in a wheel, and at the top of a checkout."""
    packaged = Path(__file__).with_name("dbt_project")
    return packaged if packaged.is_dir() else Path(__file__).parents[2]


def run_dbt(arguments: Sequence[str]) -> None:
    """Run dbt and exit with its status. All that it writes goes beside the warehouse."""
    warehouse = warehouse_path()
    if warehouse.exists():
        connect(warehouse).close()
    work_folder = Path(f"{warehouse}.work").absolute()
    os.environ["DBT_PROJECT_DIR"] = str(project_folder())
    # An analyst's own dbt settings are about some other project; flags still override these.
    os.environ["DBT_PROFILES_DIR"] = str(project_folder())
    os.environ["DBT_TARGET_PATH"] = str(work_folder / "target")
    os.environ["DBT_LOG_PATH"] = str(work_folder / "logs")

    # dbt takes seconds to import, which the other commands should not pay.
    from dbt.cli.main import cli

    cli(list(arguments), prog_name="dbt")
