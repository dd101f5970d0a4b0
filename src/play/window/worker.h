/// A thread that takes slow work off the window's event loop.
#pragma once

#include <heartloop/core/error.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace heartloop {

/// One thread owns it, posts tasks, and collects their replies. So only that thread touches the owner's state.
class Worker {
 public:
  using Reply = std::function<void()>;
  using Task = std::function<Reply(const std::stop_token& stop)>;

  /// An owner that will look soon anyway need not be woken for a reply.
  enum class Urgency { wakeOwner, canWait };

  /// Tasks' parallel loops use `threads`. Any thread may call `wakeOwner`. The reply of a task that throws calls
  /// `failed` with the message.
  Worker(int threads, std::function<void()> wakeOwner, Notify failed);
  ~Worker();

  /// Tasks run one at a time, in order.
  void post(Task task, Urgency urgency = Urgency::wakeOwner);

  /// Asks the tasks posted so far to stop, and drops their replies.
  void cancel();

  /// Runs the replies that are ready.
  void collect();

  /// Whether any task, even a cancelled one, has not been collected.
  [[nodiscard]] bool busy() const { return uncollected_ > 0; }

  /// Waits for every task, or until `stop`, and collects.
  void finish(const std::stop_token& stop);

 private:
  struct Job {
    Task task;
    std::stop_token stop;
    Urgency urgency;
    Reply reply = {};
  };

  void serve(const std::stop_token& closing);
  [[nodiscard]] Reply attempt(Job& job) const;

  int threads_;
  std::function<void()> wakeOwner_;
  Notify failed_;
  std::stop_source stop_;
  std::size_t uncollected_ = 0;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> waiting_;
  std::deque<Job> done_;
  std::jthread thread_;  ///< Started at first need.
};

}  // namespace heartloop
