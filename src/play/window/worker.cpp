#include "play/window/worker.h"

#include <heartloop/core/parallel.h>

#include <utility>

namespace heartloop {

Worker::Worker(int threads, std::function<void()> wakeOwner, Notify failed)
    : threads_(threads), wakeOwner_(std::move(wakeOwner)), failed_(std::move(failed)) {}

Worker::~Worker() { stop_.request_stop(); }

void Worker::post(Task task, Urgency urgency) {
  {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({std::move(task), stop_.get_token(), urgency});
  }
  ++uncollected_;
  changed_.notify_all();
  if (thread_.joinable()) return;
  thread_ = std::jthread([this](const std::stop_token& closing) { withThreads(threads_, [&] { serve(closing); }); });
}

void Worker::cancel() {
  if (busy()) std::exchange(stop_, {}).request_stop();
}

void Worker::collect() {
  while (busy()) {
    std::unique_lock lock(mutex_);
    if (done_.empty()) return;
    const Job job = std::move(done_.front());
    done_.pop_front();
    lock.unlock();
    --uncollected_;
    if (job.reply && !job.stop.stop_requested()) job.reply();
  }
}

void Worker::finish(const std::stop_token& stop) {
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return done_.size() == uncollected_; });
  }
  collect();
}

Worker::Reply Worker::attempt(Job& job) const {
  const Task task = std::exchange(job.task, {});  // What it holds is freed on this thread too.
  try {
    throwIfStopped(job.stop);
    return task(job.stop);
  } catch (const std::exception& error) {
    return [this, message = std::string(error.what())] { failed_(message); };
  }
}

void Worker::serve(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [&] { return !waiting_.empty(); })) {
    Job job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    job.reply = attempt(job);
    const Urgency urgency = job.urgency;
    lock.lock();
    done_.push_back(std::move(job));
    changed_.notify_all();
    if (urgency == Urgency::wakeOwner) wakeOwner_();
  }
}

}  // namespace heartloop
