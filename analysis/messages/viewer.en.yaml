# The viewer's own words. Its scripts name them without the leading `viewer.`.

viewer:
  page:
    loading: Loading…
    failed: This could not be loaded
    not_found: Not found
    unreachable: The service does not answer. Check that it is running.
    retry: Try again
    copy: Copy
    copied: Copied
    not_copied: Copy it by hand
    more: Show more ({n:,} left)
    close: Close
    delete: Delete
    skip: Skip to the content
    theme: Switch between light and dark
    no_match: Nothing matches
    read_only: Your token may only read.
    language: English
    needs_script: This page needs JavaScript and a recent browser.

  keys:
    title: Keyboard shortcuts
    views: Go to a view of the report
    search: Search
    errors: Next and previous error in a log
    zoom: Zoom the timelines in, out, to the fault and to the whole run
    move: Move among the cards, or along the timelines
    close: Close a panel

  teams:
    title: Teams
    heading: Teams and tokens
    all: All teams
    team: Team
    tokens: Tokens
    no_tokens: This team has no token.
    name: Name
    role: Role
    created: Created
    used: Last used
    action: Action
    never: Never
    own: You are signed in with it
    and_all: and all other teams
    in_settings: In the settings
    create: Create a token
    all_teams: Its role holds in every team
    copy_now: Copy the token now. It is not shown again.
    revoke: Revoke
    revoke_why: "{name} stops working at once, and whoever is signed in with it is signed out."
    revoke_own_why: You are signed in with {name}. It stops working at once, and you are signed out.
    revoked: Revoked by {who}, {time}
    show_revoked: Show {n} revoked
    from_settings: To add or change a team, edit its [teams.NAME] table in settings.toml and restart the service.
    log_roots: Log roots
    destinations: Announced to
    namespaces: Namespaces
    accounts: Slurm accounts
    nodes: Nodes it may isolate
    jobs: Jobs it may restart
    none: None
    of_others: {one: "{n} incident in another team", other: "{n} incidents in other teams"}
    isolated_by_others: "Isolated by other teams: {nodes}"
  access_role: {send: Send only, read: Read, write: Write, approve: Approve, admin: Administer}
  access_role_why:
    send: For compute nodes and schedulers. It sends logs, and can read nothing.
    read: Reads the team's reports and raw logs, and changes nothing.
    write: Sends and reads. It also re-runs, deletes, gives feedback and imports documents.
    approve: Reads, and approves restarts and the isolation of nodes.
    admin: Does everything in every team, and creates and revokes tokens.
  destination: {webhook: Webhook, feishu: Feishu, dingtalk: DingTalk, wecom: WeCom, slack: Slack}
  session:
    still_in: You are still signed in
    in: Sign in
    out: Sign out
    token: Token
    why: Enter your token. Whoever runs this service can make you one.
    wrong: The token is wrong.

  list:
    title: Diagnoses
    search: Search jobs, causes, hosts, tickets
    status: Status
    category: Cause
    verdict: Verdict
    any_status: Any status
    any_category: Any cause
    none: No diagnoses yet
    demo: Run the demo
    demo_why: No logs at hand? See a real diagnosis of a simulated job.
    newer: Newer
    older: Older

  upload:
    sent: Uploaded {name}. Open its diagnosis
    title: Diagnose a job
    how: Drop files, a folder or an archive anywhere on this page, or paste a log.
    files: Choose files
    folder: Choose a folder
    paste: Paste a log
    path: Enter a path or URL
    path_how: A path on the server, or a log store's URL such as obs://BUCKET/FOLDER
    diagnose: Diagnose
    sending: {one: Uploading 1 file, other: "Uploading {n:,} files"}
    nothing: That holds no files.
    stopped: The upload was cancelled.
    broken: The upload broke off. The service may be down, or the upload over its size limit.

  run:
    title: Diagnosing
    queued: Queued
    running: Running
    error: No report
    cancelled: Cancelled
    error_title: The logs could not be diagnosed
    cancelled_title: The diagnosis was cancelled
    cancel: Cancel
    start: Start with what has come
    again: Diagnose again
    more: More
    delete_why: This removes “{name}” with its report, feedback and uploaded logs, for good.
    reconnecting: The connection was lost. Trying again…

  stage:
    collect: Waiting for the other hosts
    settle: Waiting for the logs to be complete
    queue: Waiting for a worker
    scan: Reading the logs
    analyse: Working out the job
    investigate: Checking the hypotheses

  export:
    title: Export
    html: One HTML file to send
    markdown: Markdown for a ticket
    json: JSON
    bundle: Bundle for the vendor, with secrets masked
    packing: Packing…

  tab:
    verdict: Verdict
    communicators: Communicators
    timelines: Timelines
    logs: Logs
    investigation: Investigation

  verdict:
    nothing: There is nothing to do. If the job did fail, its failure is in logs that were not given.
    pick_attempt: Diagnose this attempt
    more_lines: {one: 1 more line, other: "{n:,} more lines"}
    no_line: No log line states this link.

  feedback:
    title: Is this verdict right?
    confirm: Yes, confirm
    correct: No, correct it
    confirmed: Confirmed
    corrected: Corrected
    dialog: What was the real cause?
    comment: What happened, and what fixed it
    author: Your name (optional)
    send: Save the correction

  communicators:
    none: These logs show no communicators
    none_why: On Ascend, communicators are recorded in each host's CANN logs (plog).
    job: Whole job
    job_why: Each process in its most significant state, over all communicators
    count: {one: 1 communicator, other: "{n:,} communicators"}
    filter: Name, ranks, host or IP
    alike: +{n:,} alike
    pick: Alike communicators
    unplaced: "{n:,} not found in the logs"
    calm: no member is in trouble here
    waits: Who waits for whom
    wait_for: {one: "{who} waits for", other: "{who} wait for"}
    in_turn: which waits in {name} →
    culprit: Culprit
    inferred: Inferred
    inferred_why: Its place in this communicator was inferred from the other members, not read from its own log.
    arrow: Waits for
    crowded: Point at a card to see its arrows
    cut: Only the first {n:,} arrows are drawn
    unfold: Show these hosts
    no_card: cards unknown
    no_timeline: The logs show nothing more about this process.

  state:
    ready: Ready
    init_not_issued: Creation never issued
    init_timeout: Creation timed out
    init_failed: Creation failed
    link_timeout: Link set-up timed out
    waiting: Waiting
    diverged: Made a different call
    failed: Failed
    silent: Silent
    no_logs: No logs

  process:
    worker: Worker
    console: Console
    host_log: Host log
    absent: No logs

  milestone:
    quoted: Quoted line
    start: Start
    device: Card
    communicator: Communicator
    step: Step
    checkpoint: Checkpoint
    anomaly: Error
    handled: Handled error
    wait: Wait
    exit: Exit

  logs:
    files: Files
    templates: Templates
    search: Search all logs
    search_excerpts: Search the lines in this report
    within: In folder or glob
    regex: Regex
    case: Match case
    find: Search
    filter: Filter files
    cited: Cited in the report
    hits: {one: 1 matching line, other: "{n:,} matching lines"}
    no_hits: No line matches
    no_hits_here: No match in what could be searched
    no_files: The report cites no log line
    timed_out: The search ran out of time; there may be more.
    truncated: There are more matches than these. Narrow the search to see them.
    gone: Raw logs are gone or have changed. For those, only the lines that the scan kept are here.
    exported: This file holds only the cited lines and their neighbours.
    go: Go to line
    wrap: Wrap
    copy_link: Copy link
    next_error: Next error
    previous_error: Previous error
    no_error: No further error is known
    earlier: Show earlier lines
    later: Show later lines
    skipped: {one: 1 line left out, other: "{n:,} lines left out"}

  templates:
    level: Level
    template: Template
    count: Lines
    spread: Spread over ranks
    onsets: First seen in each file
    first: First seen at {time}
    any: Any level
    frequent: Most frequent
    rare: Fewest ranks
    filter: Filter templates

  level:
    error: Error
    warning: Warning
    info: Info
    none: No level

  investigation:
    title: How the verdict was reached
    offline: Offline investigator
    model: Language model
    by_model: by the model
    count: {one: 1 step, other: "{n:,} steps"}
    tokens: "{n:,} tokens"
    none: No steps were recorded
    steps: Steps
    hypotheses: Hypotheses
    findings: Evidence and knowledge
    tool: Tool
    ask_title: Ask a follow-up question
    ask: Ask
    example: Why not rank 7? What did rank 0 do last?

  step:
    empty: found nothing
    error: failed
    refused: refused
    truncated: cut short

  fate:
    kept: The verdict
    outranked: Outranked
    rejected: Rejected

  relation:
    tests: Tests
    supports: Supports
    contradicts: Contradicts
    found: Found

  library:
    title: Your documents and precedents
    documents: Imported documents
    precedents: Precedents
    none: None yet.
    choose: "Manuals or post-mortems: Markdown, HTML, text, Word or PDF"
    import: Import
    added: imported
    updated: updated
    unchanged: unchanged
    duplicate: "skipped: the same text as {source}"
    empty: nothing in it makes a card
    cards: {one: 1 card, other: "{n} cards"}
    draft: Draft a signature
    delete_why: This takes “{name}” out of the knowledge, for good.

  knowledge:
    title: Knowledge
    search: Ask a question or paste a log line
    identifiers: Codes and names
    sources: Sources

  watches:
    unreachable: "The service does not answer, so the watches' state is unknown: {reason}"
    path_needed: Enter the path of the job's logs.
    title: Watches
    heading: Watched jobs
    none: No job is being watched
    why: A watched job is diagnosed as soon as it stalls or fails, without waiting for a timeout.
    add: Watch a job…
    start: Start watching
    path: Its logs' path on the server
    job_id: Job id (optional)
    stop: Stop watching
    attempt: attempt {attempt}
    diagnosis: Diagnosis {n}
    files: {one: 1 file, other: "{n:,} files"}
    no_files: No logs yet
    step: step {step}
    progress: last progress at {time}
    limit: "{span} without progress is a stall"
    ended: ended at {time}

  watch_state:
    waiting: Ended; waiting for a restart
    unattended: Not watched; no worker is running
    watching: Watching
    stalled: Stalled
    finished: Finished
    failed: Failed
    stopped: Stopped
    abandoned: Abandoned

  plot:
    job: The job
    median: Peers' median
    range: Peers' range
    stopped: Job stopped
    slowed: Job slowed

  incident:
    title: Incident
    open: Ongoing
    recovered: Recovered
    lapsed: No recovery seen
    pointless: Restarting is pointless
    corrected: Corrected
    corrected_why: Feedback has replaced this verdict's cause and place.
    attempts: Attempts
    history: Attempts
    count: {one: 1 attempt, other: "{n:,} attempts"}
    lost: Card-hours lost
    outcome: Outcome
    open_why: No attempt has worked since.
    recovered_why: The job was seen working at {time}.
    lapsed_why: The job was not restarted, or nobody reported that it worked.
    began: It began with
    blocker: What stops the restarts
    whole: See the incident
    diagnosis: Open its diagnosis
    recurrence: What recurs
    since: Changed since the last good run
    good_run: The good run's diagnosis
    earlier: Earlier incidents of this job
    first: This is the first that the service knows of.
    all: All of this job's incidents
    role: Part
    uptime: Worked for
    step: Last step
    without_logs: Attempt {attempt} was reported, but left no logs that could be read.
    seen_finished: A watch saw the job finish.
    seen_restarted: A watch saw the job take steps again.
    seen_resumed: A watch saw the job go on
    paused: paused for {span}
    succeeded: The scheduler reported success.
    no_fault: Its logs show no failure.
    alike: Show {n:,} more like it
    delete_why: This takes the incident out of the fleet's figures and its job's history, for good. Its diagnoses stay.

  attempt:
    cause: Initiating fault
    repeat: Same fault
    follow_on: Follow-on
    further_fault: Further fault
    unclear: Unclear
    recovery: Recovery

  fleet:
    title: Fleet
    period: "{n} weeks"
    since: Since {date}
    none: No incidents in these {n} weeks
    none_why: Each failure that the service diagnoses counts here. Attempts with the same job_id join one incident.
    diagnose: Diagnose a job
    incidents: Incidents
    count: {one: 1 incident, other: "{n:,} incidents"}
    hours: "{hours} card-hours lost"
    lost_why: Cards × time from the last checkpoint to a failed attempt's end
    still_open: Ongoing
    recovered: "{n:,} recovered"
    right: Verdicts confirmed
    judged: "{right:,} of {n:,} with feedback"
    no_feedback: No feedback yet
    feedback_why: Confirm or correct a verdict on its page, and it counts here.
    by_week: By week
    week: Week of {date}
    by_cause: By cause
    repeats_left_out:
      one: One more incident holds the same logs under another job id. They are counted once.
      other: "{n:,} more incidents hold the same logs under other job ids. They are counted once."
    jobs_left_out: "Cheaper jobs that are not listed: {n:,}"
    by_job: By job
    job: Job
    jobs: {one: 1 job, other: "{n:,} jobs"}
    no_job: Runs without a job_id
    blamed: Hosts and cards that keep being blamed
    nobody: No host was blamed twice.
    cards: Cards
    card: {one: "card {device}: once", other: "card {device}: {n} times"}
    last: Latest
    isolated: Isolated
    accuracy: Accuracy, by feedback
    healthy: Found no failure
    any_state: Any outcome
    unfilter: Remove this filter

  decision:
    commands: Commands to isolate by hand, and to undo it
    isolate: Isolate
    undo: Undo
    manifest: The manifest that it reads
    register: ClusterD ignores this until its sender and fault code are in publicCustomization.json.

  approval:
    restart: Approve the restart…
    isolate_and_restart: Approve isolation and restart…
    isolate: Isolate only…
    despite: "{objection} Go ahead all the same."
    confirm: Approve
    "off": To carry this out from here, the service needs approvers and an executor.
    will_restart: The executor will restart {job}.
    will_isolate: The executor will take {nodes} out of service. {job} is not restarted.
    will_isolate_and_restart: The executor will take {nodes} out of service, and then restart {job}.
    will_release: The executor will put {nodes} back into service. The job is left alone.
    will_stay: "{nodes} will stay isolated, because of another approval. Undo that one too."
    check_names: Node names come from the logs or the topology. Check that the scheduler knows them by these.
    token: Approver's token
    comment: Comment (optional)
    undo: Undo…
    confirm_undo: Undo the isolation
    by_hand: I have already done so; only record it
    retry: Send again…
    confirm_retry: Send again
    maybe: The nodes may be isolated or not. They count as isolated until this is undone.
    earlier: Earlier entries ({n})

  objection:
    recovered: The job has recovered since this failure. A restart would interrupt it.
    running: A watch has seen the job take steps since this failure. A restart would interrupt it.
    lapsed: Nothing has been heard of the job for a day, so it may be running again.
    restart_is_pointless: The job's restarts keep failing.
    disputed: Feedback has called this verdict wrong.
    other_plan: Another plan for this job has been approved. This one would restart it again.

  approval_state:
    sending: Sending
    done: Carried out
    failed: Failed
    undoing: Undoing
    undo_failed: Undo failed
    undone: Undone

  audit:
    approved: Approved by {who}
    retried: Sent again by {who}
    overruled: Warning overruled by {who}
    undo_approved: Undo approved by {who}
    undone_by_hand: Recorded by {who} as undone by hand
    still_held: Left isolated for another approval
    receipt: The executor's receipt
    refused: The executor refused
    unreachable: No receipt from the executor
    gave_up: "Given up: no receipt in time"

  isolated:
    title: Isolated
    heading: Isolated nodes
    count: "{n} of at most {most}"
    none: No node is isolated
    scope: Only what was approved in this service is listed.
    "off": To isolate nodes from a report, the service needs approvers and an executor.
    history: All approvals

  marks:
    title: Ticket and pin
    ticket: Ticket number
    ticketed: Ticket {ticket}
    pin: Pin this diagnosis
    pinned: Pinned
    pin_why: Its report and uploaded logs then never expire. Logs on shared storage are not copied.
    pin_late: Its report then never expires. Its uploaded logs have already been removed.
    save: Save

  awaited:
    nodes: "Not yet heard from: {nodes}"
    until: The diagnosis starts by {time} at the latest.

  timelines:
    cohorts: Cohorts
    processes: Processes
    filter: Ranks, a host or an IP
    none: No process to show
    untimed: These lines carry no times, so only their order is known.
    no_time: undated
    undated: The line has no time of its own
    through_one: These {n:,} processes are alike; this timeline is that of one of them.
    since_fault: Time since the first fault
    since_start: Time since the start
    in: Zoom in
    out: Zoom out
    fault: Around the fault
    all: Whole run
    shifted: clock {span}
    uncorrected: No host's clock was corrected by a second or more.
