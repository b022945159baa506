feature:
  followed_by_own_progress: 该进程随后仍在正常工作
  about_a_bad_request: 服务随后拒绝了一个无效请求
  followed_by_job_progress: 作业随后又完成了若干 step
  followed_by_finish: 作业随后正常结束
  after_finish: 它出现在作业正常结束之后
  during_shutdown: 它出现在进程停止的过程中
  ignored_by_python: Python 忽略了这个异常
  stopped_by_launcher: 该 worker 是被启动器停止的
  before_launch: 它出现在作业的任务启动之前
  recurring: 该进程一直在打印它
  habitually_caught: worker 之前多次捕获过同类异常
  in_good_run: 正常的那次运行也有这条日志
  outside_job_time: 它不在故障发生的时间范围内
  cleared_before_stall: 它在作业停滞之前已经恢复
  sure_signature: 该消息含义明确且已知
  likely_signature: 该消息是已知的故障原因
  weak_signature: 该消息有时是故障原因
  effect_of_other_signature: 日志中的另一个错误已知会引发它
  bare_code: 它只给出了错误码
  names_a_cause: 其措辞指明了故障类型
  raised: 它是异常或崩溃
  compiler_error: 编译器指出了出错的代码行
  without_level: 它提到了错误
  known_but_only_warned: 它只是以 WARNING 级别记录的
  says_it_continues: 它表明工作会继续进行
  fragment: 它是另一条异常的片段
  caption_of_traceback: 它只是下方调用栈的引语
  in_side_log: 它是实验跟踪工具写的
  host_record_alone: 它由节点或设备自身记录
  process_died: 该进程已退出
  first_in_process: 它是该进程的第一个错误
  beside_exception: 同一进程抛出的异常包含更多信息
  explains_vague_exception: 底层日志指明了异常中没有给出的原因
  ending_of_other_error: 它只是结束了已经出错的进程
  after_stop_signal: 它出现在作业被要求停止之后
  after_earlier_fatal_error: 它出现在同一进程的另一个致命错误之后
  crash_while_exiting: 该进程此时已因异常而正在退出
  before_unrelated_exception: 该进程此后继续运行，最终因与编译无关的错误退出
  after_own_timeout: 它是该进程自身超时的后果
  writer_lived_on: 该进程此后仍存活了很久
  followed_by_one_step: 它之后还有一个 step
  followed_by_ordinary_output: 它之后还有正常输出
  ends_its_file: 日志以它结尾
  warning_just_before_failure: 它紧挨在故障之前
  error_just_before_failure: 它是紧挨在故障之前的错误
  first_to_die: 该进程最先出错
  long_before_other_timeouts: 它远早于其他 rank 的异常
  on_awaited_process: 其他 rank 的等待都指向该进程
  rare_error_of_suspect: 只有被等待的进程记录了这个错误
  rare_warning_of_suspect: 只有被等待的进程记录了这条警告
  serious_error_on_one_rank: 只有这个 rank 在作业停滞前不久出现了它
  last_warning_before_exit: 它是退出的那个 rank 的最后一条警告
  exit_after_first_wait: 该 worker 在等待开始之后才退出
  waits_lead_elsewhere: 等待指向的是另一个进程
  long_after_first_wait: 它远晚于第一次超时
  unrelated_host_record: 作业中没有进程受到影响
  rare_among_ranks: 很少有 rank 写出这样的日志
  all_waits_pending: 被报告为缓慢的工作随后继续进行了
  before_chosen_exit: 该进程最后写下这一行，随后自行退出
  first_seen_before_last_step: 作业之前出现过同样的消息并继续运行
  resembles_known_cause: 其措辞与某个已知原因相近
  resembles_known_symptom: 其措辞与某个已知症状相近
  resembles_known_noise: 其措辞与某条无害消息相近
  established: 作业确实失败或变慢了
  began_at_onset: 它在作业失败或变慢时出现
  slowed_job_first: 它出现时作业开始变慢，随后失败
  can_stop_job: 它很严重，且这类故障会导致作业停止
  where_logs_point: 它就在日志指向的卡或节点上
  disputes_suspects: 日志指向别处，但并不确定
  same_category: 它与日志给出的类别一致
  confirms_logs: 告警或指标显示了同一故障
  seen_by_two_analyzers: 告警和指标都显示了它
  shared_domain: 受影响的节点共用交换机、机柜、超节点或存储
  one_card_at_exact_time: 它只在一张卡上，且与作业异常相差不到两分钟
  has_location: 它只出现在特定的节点或卡上
  shown_by_profile: 性能剖析数据直接显示了它
  anomaly_strength: 它远超正常范围
  distance_from_onset: 它与作业异常的开始时间相隔较久
  older_than_job: 作业开始之前就已存在
  over_before_onset: 作业出现异常之前就已恢复
  too_brief: 它很快就恢复了，而作业仍然很慢
  began_too_late: 作业出现异常之后才开始
  job_ran_on: 它出现之后，作业仍照常运行
  elsewhere: 位置与日志所指不一致
  rival_of_sure_stall: 位置与日志所指不一致
  harmless: 无法解释作业的异常
  no_mechanism: 无法解释作业的异常
  other_mechanism: 无法解释日志中的报错
  no_symptom: 作业既没有中断，也没有变慢
  bad_loss: 它本身不会中断作业，但此后保存的 checkpoint 可能已不可用
  unverified: 无法重新读到相应的证据行
