council:
  semicolon: "; "
  more: "and {count} more"
  log_check: Errors, waits and differences between ranks in the job's logs
  alarm_check: Alarms on the job's hosts while it ran
  kpi_check: Metrics of the job's cards and hosts, and its step times
  no_failure: No failure in these logs
  no_advice: None
  analyzer_failed: "LogAnalyzer failed while reading this source ({error})."
  ask_again: Diagnose again once the source can be read.
  answer:
    nothing_found: Nothing found
    no_data: No data
    unavailable: The source could not be read, so the report stands on the rest
  supply:
    alarm: Add an alarm export to the inputs, or set LOGANALYZER_ALERTMANAGER_URL.
    kpi: Add saved metrics to the inputs, or set LOGANALYZER_PROMETHEUS_URL.

  as_a_result: "As the logs show it: {story}"
  logs_differ: "The logs alone point elsewhere: {title}"
  meanwhile: "At the same time, and not shown to be the cause: {title}"
  beforehand: "Before the job stopped: {story}"
  worth_a_look: "It has done no visible harm, but is worth a look: {title}"
  superseded: It is the verdict of the logs alone, and alarms or metrics show a deeper cause.
  still_runs: The logs show no failure.
  find_slowness: Profile a few steps on every rank, and diagnose the profiles together with these logs.

  common_fault: Several hosts failed together
  shared:
    switch: "{what}, behind switch {name}"
    rack: "{what}, in rack {name}"
    super_pod: "{what}, in super-pod {name}"
    storage: "{what}, on storage {name}"
  why_shared: "The job's hosts on {name} show it together ({hit} of {members}), which points to one shared fault."
  why_shared_by_all: "{hit} of the job's {members} hosts show it, and all of them use {name}."
  repair:
    switch: Have the network team check switch {name} and its uplinks for pauses, drops and flaps at that time. Its hosts are not at fault.
    rack: Have the power, cooling and top-of-rack switch of rack {name} checked.
    super_pod: Have the interconnect and the shared power and cooling of super-pod {name} checked.
    storage: Have the storage team check the load, latency and free space of {name} at that time. Its clients are not at fault.
  avoid: Until then, run the job on hosts that do not depend on {name}.
  map:
    what: A topology file of the hosts' switches, racks and storage
    why: several hosts show the same fault, and it would tell what they share
  metrics:
    what: Metrics of the job's cards and hosts (saved replies, or LOGANALYZER_PROMETHEUS_URL)
    why: they would show heat, congestion or slow storage behind the slowdown

  weaker: Another fault fits the time and the place better.
