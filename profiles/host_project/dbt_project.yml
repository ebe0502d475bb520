# An example of a dbt project that installs pvmart and feeds it from one of its own models.
name: host
profile: host

flags:
  send_anonymous_usage_stats: false
  # Lets this project have models with the same names as pvmart's.
  require_ref_searches_node_package_before_root: true

models:
  pvmart:
    # Results go to the schema main_safety, apart from this project's own tables.
    marts: {+schema: safety}

vars:
  # Under `pvmart`, a var neither reaches this project's models nor is overridden by theirs.
  pvmart:
    min_reports: 2
    input_tables:
      flat_reports: reports
