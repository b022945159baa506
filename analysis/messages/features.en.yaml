feature:
  followed_by_own_progress: Its process went on working afterwards
  about_a_bad_request: The server refused a bad request afterwards
  followed_by_job_progress: The job took further steps afterwards
  followed_by_finish: The job finished afterwards
  after_finish: It came after the job had finished
  during_shutdown: It came while its process was being stopped
  ignored_by_python: Python ignored this exception
  stopped_by_launcher: The launcher stopped this worker
  before_launch: It came before the job's tasks were started
  recurring: Its process printed it all along
  habitually_caught: Workers caught such exceptions before
  in_good_run: The good run logged it too
  outside_job_time: It lies outside the time of the failure
  cleared_before_stall: It was cleared before the job stalled
  sure_signature: The message has one known meaning
  likely_signature: The message is a known cause
  weak_signature: The message is sometimes a cause
  effect_of_other_signature: Another error in these logs is known to cause it
  bare_code: It gives only a code
  names_a_cause: Its words name a kind of fault
  raised: It is an exception or a crash
  compiler_error: A compiler names the line that it rejects
  without_level: It speaks of an error
  known_but_only_warned: It was logged as a mere warning
  says_it_continues: It says that the work goes on
  fragment: It is a piece of another exception
  caption_of_traceback: It only introduces the traceback below it
  in_side_log: An experiment tracker wrote it
  host_record_alone: The host or the device itself recorded it
  process_died: Its process died
  first_in_process: It is its process's first error
  beside_exception: The same process raised an exception that says more
  explains_vague_exception: A lower layer names the cause that the exception leaves out
  ending_of_other_error: It only ends a process that had already failed
  after_stop_signal: It came after the job was told to stop
  after_earlier_fatal_error: It follows another fatal error of the same process
  crash_while_exiting: Its process was already exiting because of an exception
  before_unrelated_exception: Its process went on, and died of an error that names no build
  after_own_timeout: It follows from its process's own timeout
  writer_lived_on: Its process lived on long afterwards
  followed_by_one_step: One more step follows it
  followed_by_ordinary_output: Ordinary output follows it
  ends_its_file: Its log ends with it
  warning_just_before_failure: It stands just before the failure
  error_just_before_failure: It is the error just before the failure
  first_to_die: Its process failed first
  long_before_other_timeouts: It came long before any other rank's trouble
  on_awaited_process: The other ranks' waits lead to its process
  rare_error_of_suspect: Only the awaited process logged this error
  rare_warning_of_suspect: Only the awaited process logged this warning
  serious_error_on_one_rank: Only this rank had it, shortly before the job stalled
  last_warning_before_exit: It is the last warning of the rank that left
  exit_after_first_wait: This worker exited after the waiting had begun
  waits_lead_elsewhere: The waits lead to another process
  long_after_first_wait: It came long after the first timeout
  unrelated_host_record: No process of the job was affected
  rare_among_ranks: Few ranks wrote such a line
  all_waits_pending: The work that was reported as slow went on
  before_chosen_exit: The process wrote it last, and then ended by itself
  first_seen_before_last_step: The job had survived the same message before
  resembles_known_cause: It is worded like a known cause
  resembles_known_symptom: It is worded like a known symptom
  resembles_known_noise: It is worded like a harmless message
  established: The job failed or slowed down
  began_at_onset: It began when the job failed or slowed down
  slowed_job_first: The job slowed down when it began, and failed later
  can_stop_job: It is severe, and of a kind that stops jobs
  where_logs_point: It is on the card or host that the logs point to
  disputes_suspects: The logs point elsewhere, but are unsure
  same_category: It is of the category that the logs give
  confirms_logs: An alarm or a metric shows the same fault
  seen_by_two_analyzers: Alarms and metrics both show it
  shared_domain: The affected hosts share a switch, rack, super-pod or storage system
  one_card_at_exact_time: It is on one card alone, and began within two minutes of the job's trouble
  has_location: It is confined to particular hosts or cards
  shown_by_profile: A profile shows it directly
  anomaly_strength: It is far outside the normal range
  distance_from_onset: It began some time apart from the job's trouble
  older_than_job: It was there before the job began
  over_before_onset: It was over before the job's trouble began
  too_brief: It passed quickly, and the job stayed slow
  began_too_late: It began after the job's trouble did
  job_ran_on: The job ran on as before after it began
  elsewhere: It is not where the logs point
  rival_of_sure_stall: It is not where the logs point
  harmless: It does not explain what happened to the job
  no_mechanism: It does not explain what happened to the job
  other_mechanism: It does not explain the error in the logs
  no_symptom: The job neither failed nor slowed down
  bad_loss: It does not stop a job by itself, but checkpoints saved since may be bad
  unverified: The lines that show it could not be read again
