# dbt build --profiles-dir profiles/spark [--target cluster]. See docs/spark.md.
pvmart:
  target: local
  outputs:
    # Two executor processes on this machine, tuned for many small queries and not for large data.
    local:
      type: pvspark
      schema: pvmart
      threads: 4
      path: >-
        {{ (env_var('PVMART_DATA', '') and env_var('PVMART_DATA') ~ '/pvmart.spark')
           or 'demo.spark' }}
      server_side_parameters:
        spark.master: local-cluster[2,1,2048]
        spark.ui.enabled: "false"
        spark.driver.memory: 3g
        spark.executor.memory: 2g
        spark.driver.extraJavaOptions: &quick_start >-
          -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xms1g
        spark.executor.extraJavaOptions: *quick_start
        spark.buffer.pageSize: 2m
        spark.sql.artifact.isolation.enabled: "false"
        spark.locality.wait: "0"
        spark.sql.shuffle.partitions: "2"
        spark.sql.adaptive.enabled: "false"
        spark.sql.codegen.wholeStage: "false"
        spark.sql.constraintPropagation.enabled: "false"
        spark.sql.ui.explainMode: simple
        spark.sql.maxPlanStringLength: "1000"

    # Everything else, such as the metastore, comes from the cluster's own Spark configuration.
    cluster:
      type: pvspark
      schema: "{{ env_var('PVMART_SPARK_SCHEMA', 'pvmart') }}"
      threads: 8
