# Incidents, and the messages sent to chats.

incident:
  pointless_alike: "Restarting is pointless: the last {n} attempts failed in the same way and got no further."
  pointless_unlike: "Restarting is pointless: the last {n} attempts failed and got no further."
  share:
    all: All {n} such failures
    both: Both such failures
    some: "{n} of {total} such failures"
  finding:
    same_step: "{share} came after step {step:,}."
    same_uptime: "{share} came about {span} after the start."
    at_checkpoint: "{share} came as a checkpoint was saved or due."
    after_checkpoint: "{share} came about {span} after a checkpoint."
    follows_card: The fault follows the card. {share} were on {place}, under different ranks.
    follows_host: The fault follows the host. {share} were on {place}.
    follows_rank: The fault follows the rank. {share} were on {place}, on different cards.
    same_place: "{share} were on {place}."
    moves: "{share} were in different places."
  hint:
    same_step: Look at that step's data, and at what the script does then, such as an evaluation.
    same_uptime: "Look for something that runs out or expires: a leak, a time limit, a lease or a token."
    at_checkpoint: Look at the storage, at host memory while saving, and at the timeout of the ranks that wait.
    after_checkpoint: Look for periodic work, such as an evaluation or a checkpoint's upload.
    follows_card: Suspect the card or its link, not the job.
    follows_host: Run the job without that host.
    follows_rank: Suspect that rank's data or its part of the model. Other hardware will not help.
    same_place: To tell the card from the rank, restart with the hosts in another order.
    moves: "Suspect what they share: the job, its software, the network or the storage."
  changed: Changed since the last good run
  new_hosts: {one: "new host {hosts}", other: "new hosts {hosts}"}

chat:
  no_verdict: the diagnosis itself failed
  attempt: attempt {attempt}
  diagnosis: Diagnosis
  began: It began with
  no_logs: No logs came from
  recovered: it has since recovered
  still_running:
    hung: hung, and holds its cards without progress
    degraded: still running, but slow
  update:
    verdict_changed: the verdict has changed
    restart_is_pointless: stop restarting it
