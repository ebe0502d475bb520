from pvmart.engine import fetch, result
from pvmart.landing.run import land_inputs


def model(dbt, session):
    [settings] = fetch(dbt.ref("input_settings")).to_pylist()
    return result(session, land_inputs(settings))
