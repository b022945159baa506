telemetry:
  isolate: Take the node out of scheduling, and restart the job from its last checkpoint.
  since: from {start} on
  at: at {start}
  between: between {start} and {end}
  more_sources: "{first} and {count} more"
  more_flaws: "Further problems in these files: {count}."
  zone:
    shown: the logs show that they are in {zone}
    set: the logs are in {zone}, as set
    fitted: the logs are taken to be in {zone}, which fits the saved files
    local: the logs are taken to be in {zone}, like this machine (else set LOGANALYZER_LOG_TIMEZONE)
    untimed: the logs show no time, so times are in UTC
  alarms:
    checked: "Alarms from {sources}: {total} in all, {placed} on the job's hosts, {timely} of them within its time; {zone}"
    only_active: "{checked}; Alertmanager holds only the alerts that are still active"
    no_time: The logs show no time, so no alarm can be tied to this job.
    no_host: The logs name no host, so no alarm can be tied to this job. Put each host's logs in a folder with its name.
    other_zone: If the logs are in {zone}, some alarms do fall within the job's time. Set LOGANALYZER_LOG_TIMEZONE to have them counted.
    raised: "The alarm {name} was raised at {start} and {ending} ({source})."
    raised_often: "The alarm {name} was raised {count} times from {start}, and {ending} ({source})."
    disproved: "{raised} The job went on writing logs on that host, so the host had not gone down: monitoring only lost sight of it."
    cleared: cleared at {end}
    uncleared: had not cleared
  metrics:
    checked: "Metrics from {sources}: {series} series of {metrics} metrics, on {seen} of {hosts} hosts; {zone}"
    none: "No known metric of the job's hosts and time is in {sources}; {zone}."
    unplaced: "No series of {metrics} in {sources} names a host of this job, so none was used. If they are of its hosts, give them a label node with the name that the logs use, or map the names in a topology file."
    no_time: The logs show no time, so no metrics can be tied to this job.
    no_host: The logs name no host, so Prometheus was not asked. Put each host's logs in a folder with its name.
  server:
    unreachable: "{server} could not be reached ({reason})."
    late: "{server} did not finish answering within {seconds} s (LOGANALYZER_MONITORING_TIME_LIMIT_S)."
    refused: "{server} refused access (HTTP {status}). Set {setting}, or put a user and password in its address."
    failed: "{server} answered with an error (HTTP {status}: {reason})."
    strange: "The address set for {server} did not answer as {server} does."
    too_large: "{server} sent more than can be read."
    partial: "{server} warned that its answer may be incomplete ({reason})."
  flaw:
    too_large: "{place} was not read, since it is larger than 64 MiB. Save a shorter time or fewer series in each file."
    broken: "{place} is cut off or malformed, and was not read ({detail})."
    error_reply: "{place} holds an error and no data ({detail})."
    no_name: "{place} holds series without a metric name, as rate() leaves them. Save the plain metric, or name the file after it."
    no_column: "{place} was not read as alarms, since no column is known for: {detail}. Name them in LOGANALYZER_ALARM_COLUMNS."
    no_metric: "{place} was not read as metrics, since no heading names one. Head each column with the exporter's name for its metric, such as npu_chip_info_temperature, and give the columns time, host and id (the card). Or save Prometheus's query_range reply."
    ragged_row: "{place} has more cells than the header, so rows like it were left out. Quote the cells that hold the delimiter."
    bad_time: "{place}: \"{detail}\" is no date with a time, so it was not read. Write times as 2026-03-02 10:15:07."
    undated: "{place} was not read, since it gives no time for the fault {detail}. Save it with kubectl get -o yaml --show-managed-fields."
    ambiguous_date: "{place}: in \"{detail}\" day and month cannot be told apart, so rows like it were left out. Write times as 2026-03-02 10:15:07."
    bad_number: "{place}: \"{detail}\" is no number, so cells like it were left out."
    ambiguous_number: "{place}: \"{detail}\" may have decimals or thousands, so cells like it were left out. Save numbers without grouping."
    rounded: "{place}: a spreadsheet has rounded \"{detail}\", so its column cannot be used. Pass the original file."
  deviation:
    peers: "{what} was {value} {when}, against {usual} on its peers ({metric})."
    past: "{what} was {value} {when}, against {usual} earlier in the job ({metric})."
    limit: "{what} was {value} {when}, past the limit of {usual} ({metric})."
    count: "{what} rose by {value} {when}, against {usual} on its peers ({metric})."
    state: "{what} {when} ({metric})."
    growth: "{what} went steadily from {usual} to {value}, {when} ({metric})."
  measure:
    link_state: The link was seen down
    link_returns: The count of link recoveries
    link_losses: The count of link losses
    carrier_changes: The count of link changes
    port_health: The card's network was reported unreachable
    card_health: The card was reported unhealthy
    fault_code: The card reported a fault code of this kind
    bad_packets: The rate of damaged packets
    pause_frames: The rate of PFC pause frames
    congestion_notices: The rate of congestion notices
    retransmissions: The rate of retransmissions
    temperature: The temperature
    memory_temperature: The memory's temperature
    frequency: The core clock
    uncorrected_errors: The count of uncorrectable ECC errors
    corrected_errors: The count of corrected ECC errors
    card_memory: The card's used memory
    free_card_memory: The card's free memory
    free_host_memory: The host's available memory
    oom_kills: The count of processes killed for lack of memory
    cpu_use: CPU use
    cpu_steal: The CPU time taken by the hypervisor
    cpu_pressure: The time that tasks waited for a CPU
    load: The load average
    read_latency: The latency of disk reads
    write_latency: The latency of disk writes
    nfs_latency: The latency of NFS requests
    nfs_timeouts: The count of NFS requests that timed out
    disk_busy: The disk's busy time
    io_wait: The time spent waiting for I/O
    disk_use: The file system's use

fault_kind:
  other:
    title: The alarm "{name}"
  corrected_errors:
    title: Many corrected memory errors
    check: Watch whether the card's ECC counts keep rising.
    cure: Replace the card before its errors become uncorrectable.
  memory_errors:
    title: Uncorrectable memory errors
    check: Read the ECC counts and the isolated pages.
    cure: Reset the device so that the bad pages are isolated, and replace it if the errors return.
  overheating:
    title: Overheating
    check: Read the temperature and the clock, and check the node's fans and inlet temperature.
    cure: Repair the cooling, and test the card under load before it returns.
  throttling:
    title: A lowered core clock
    check: Compare the card's clock with its rated one, and look at its temperature and power.
    cure: Repair the cooling or the power supply, and test the card under load before it returns.
  congestion:
    title: Network congestion
    check: Compare the PFC counters of the ports with those of their switch, and look for other traffic on it.
    cure: Check that PFC and ECN are set alike on cards and switches, and balance the load on the uplinks.
  retransmission:
    title: Packet loss and retransmissions
    check: Look for drops and errors on the port and on its switch.
    cure: Replace the cable or optical module if errors rise; if drops do, check the switch's lossless queue.
  link_down:
    title: A link that went down
    flapping: A flapping link
    check: Read the port's history of link changes, and the switch's log for the same port.
    cure: Clean or replace the optical module and the fibre, at both ends.
  link_errors:
    title: Errors on a link
    check: Read the optical module's power, and the error counters at both ends.
    cure: Clean or replace the optical module and the fibre.
  fabric_fault:
    title: A fault in the links between cards
    check: Look up the alarm's code, and read the switch chip's log.
    cure: Have the board or the bus cable repaired.
  disk_full:
    title: A full file system
    check: Free space on the file system before restarting.
    cure: Keep fewer checkpoints and logs, or give them more room.
  slow_storage:
    title: Slow storage
    check: Look at the latency of the disk or the storage server, and at who else is using it.
    cure: Repair or relieve the storage, or cache the data set on the nodes.
  storage_fault:
    title: A storage fault
    check: Check that the disk or the mount answers before restarting.
    cure: Repair the disk, the storage client or the path to the server.
  memory_growth:
    title: Steadily growing memory use
    check: Look for tensors, caches or data-loader workers that the job keeps from step to step.
    cure: Fix the leak; a restart only puts off the failure.
  memory_shortage:
    title: A shortage of memory
    check: See in the kernel's log which process was killed, and what held the memory.
    cure: Lower the job's use of memory, or raise its limit.
  cpu_contention:
    title: Contention for the CPUs
    check: Find the processes that compete with the job on this host.
    cure: Move them away, and bind the workers to cores of their own.
  card_fault:
    title: A card fault
    check: Read the card's health and fault codes.
    cure: Reset the card, and replace it if the fault returns.
  node_down:
    title: A node that went down
    check: Read the BMC's event log, and the kernel's log of the previous boot.
    cure: Repair the node, and test it under load before it returns.
  node_fault:
    title: A hardware fault of the node
    check: Look up the alarm's code in the BMC's event log.
    cure: Replace the part that it names.
