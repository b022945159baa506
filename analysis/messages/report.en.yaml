# The words of the text, Markdown and HTML reports. The viewer receives all of them.

heading:
  where: Where
  cause: Cause
  confidence: Confidence
  decision: Decision
  now: Do now
  cure: Lasting cure
  first_verdict: First verdict
  origin: Diagnosis
  evidence: Evidence
  plots: Measurements
  chain: Propagation
  council: Council
  model: Model
  similar: Seen before
  nearest_faults: Resembles
  site_advice: Your docs
  changes: Changed
  risks: Risky
  missing: Missing
  alternatives: Alternatives
  attempts: Attempts
  clocks: Clocks
  communicators: Communicators
  cohorts: Processes
  reading: Background
  coverage: Read
  skipped: Skipped
  partly_read: Read in part
  not_gathered: Not gathered
  settings: Settings
  last_state: Last state

label:
  name: Name
  job_id: Job
  diagnosis: ID
  ranks: Ranks
  attempt: Attempt
  hosts: Hosts
  activity: What they did
  members: Members
  time: Time
  outcome: Outcome
  advice: Advice
  communicator: Communicator
  host: Host
  card: Card
  rank: Rank
  started: First line
  ended: Last line
  processes: Processes
  files: Files
  lines: Lines
  checked: Checked
  affected_hosts: Hosts that show it
  setting: Version or setting
  before: Good run
  after: This run

phrase:
  alike: "{id}, {share} alike"
  only_alike: No known fault matches this message. These are the nearest, and may not apply.
  space: " "
  comma: ", "
  semicolon: "; "
  pair: "{key}: {value}"
  aside: "{text} ({aside})"
  more: and {n:,} more
  more_in_full: and {n:,} more in --format markdown
  nobody: No single host, card or rank is singled out
  cards: {one: "card {ids}", other: "cards {ids}"}
  ranks: {one: "rank {ids}", other: "ranks {ids}"}
  local_ranks: {one: "in-group rank {ids}", other: "in-group ranks {ids}"}
  pids: {one: "pid {ids}", other: "pids {ids}"}
  processes: {one: 1 process, other: "{n:,} processes"}
  hosts: {one: 1 host, other: "{n:,} hosts"}
  members: {one: 1 member, other: "{n:,} members"}
  files: {one: 1 file, other: "{n:,} files"}
  lines: {one: 1 line, other: "{n:,} lines"}
  inferred: {one: inferred, other: "{n:,} inferred"}
  suspect: suspect
  unnamed_host: unnamed host
  standard_input: (stdin)
  ahead: "{hosts} {span} ahead"
  behind: "{hosts} {span} behind"
  corrected: Corrected for {offsets}
  this_attempt: This is attempt {number} of {n}
  restarts: "same incident: {ids}"
  other_runs: "{status}: {ids}"
  pick_attempt: --attempt N picks another
  diagnosed: this report
  undo: undo
  manifest: The MindCluster manifest is in the JSON and HTML reports.
  not_logged: not logged
  no_change: {one: The one version or setting that both runs logged is as in the baseline., other: "None of the {n} versions and settings that both runs logged differs from the baseline."}
  nothing_to_compare: No version or setting was logged by both this run and the baseline.
  hosts_added: "Hosts that the good run did not use: {hosts}"
  hosts_removed: "Hosts of the good run that are not in these logs: {hosts}"
  usual: {one: "One error or warning was set aside, since the baseline has it too.", other: "{n} errors and warnings were set aside, since the baseline has them too."}
  checked: "{result}. Checked: {check}"
  share: "{n:,} of {total:,}"
  offset_ahead: "{span} ahead"
  offset_behind: "{span} behind"
  clocks_corrected: These hosts' clocks were off. The report's times are corrected; raw lines keep their own.
  attempt: Attempt {number}
  last_step: Last step
  last_checkpoint: Last complete checkpoint
  no_checkpoint: No complete checkpoint was recognised in these logs.
  unfinished_checkpoint: Save that may be incomplete
  last_lines: Last logged

term:
  status:
    failed: failed
    hung: hung
    degraded: degraded
    healthy: healthy
    inconclusive: inconclusive
  category:
    hardware: Hardware
    network: Network
    storage: Storage
    memory: Memory
    resource: Resources
    environment: Environment
    user_code: User code
    software: Software
    external: External
    stall: Stall
    unknown: Unknown
  slowness: Slowness
  confidence:
    high: High
    medium: Medium
    low: Low
  analyzer:
    log: Logs
    alarm: Alarms
    kpi: KPIs
  stance:
    decides: decides
    supports: agrees
    dissents: disagrees
    unrelated: set aside
  domain:
    switch: Switch
    rack: Rack
    super_pod: Super-pod
    storage: Storage
  action:
    none: No action
    restart: Restart as is
    isolate_and_restart: Isolate and restart
    fix_first: Fix first
    isolate: Isolate only
  link_role:
    cause: cause
    effect: effect
    teardown: teardown
  group_role:
    world: world
    tensor: tensor parallel
    data: data parallel
    pipeline: pipeline parallel
    expert: expert parallel
  members_in_state:
    ready: "{n:,} ready"
    init_not_issued: "{n:,} never joined"
    init_timeout: "{n:,} timed out joining"
    init_failed: "{n:,} failed to join"
    link_timeout: "{n:,} timed out linking"
    waiting: "{n:,} waiting"
    diverged: "{n:,} diverged"
    failed: "{n:,} failed"
    silent: "{n:,} silent"
    no_logs: "{n:,} without logs"
