#include "testbench.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <random>

namespace gpulab::verilog {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::uint64_t patience = 10'000;  // cycles in which nothing moves
constexpr std::uint64_t cycles_after_the_end = 64;
constexpr std::uint64_t time_per_cycle = 10;

/// The ports, which must be exactly those that the job implies.
class Ports {
 public:
  Ports(const Model& model, const Job& job) {
    for (const Pin* pin = model.pins(); pin->name != nullptr; ++pin) unclaimed_.push_back(*pin);
    clk = claim("clk", 1, true);
    reset = claim("reset", 1, true);
    in_valid = claim("in_valid", 1, true);
    in_ready = claim("in_ready", 1, false);
    in_data = claim("in_data", 8 * job.input.bytes_each, true);
    out_valid = claim("out_valid", 1, false);
    out_ready = claim("out_ready", 1, true);
    out_data = claim("out_data", 8 * job.expected.bytes_each, false);
    for (const Setting& each : job.settings) settings.push_back(claim(each.port, each.bits, true));
    if (!unclaimed_.empty()) refuse("has an extra port, `" + std::string(unclaimed_[0].name) + '`');
  }

  std::uint8_t *clk, *reset, *in_valid, *in_ready, *in_data, *out_valid, *out_ready, *out_data;
  std::vector<std::uint8_t*> settings;

 private:
  [[noreturn]] static void refuse(const std::string& complaint) {
    throw Fault("compile-error", "the module " + complaint,
                "Keep the ports as the skeleton has them.");
  }

  std::uint8_t* claim(const std::string& name, std::size_t bits, bool is_input) {
    const auto pin = std::find_if(unclaimed_.begin(), unclaimed_.end(), [&](const Pin& each) {
      return each.name == name && each.bits == static_cast<int>(bits) && each.is_input == is_input;
    });
    if (pin == unclaimed_.end()) {
      refuse("needs a " + std::to_string(bits) + (is_input ? "-bit input `" : "-bit output `") +
             name + '`');
    }
    auto* value = static_cast<std::uint8_t*>(pin->value);
    unclaimed_.erase(pin);
    return value;
  }

  std::vector<Pin> unclaimed_;
};

/// Whether a neighbour is willing, cycle by cycle.
class Mood {
 public:
  Mood(int percent, const Traffic& traffic)
      : percent_(percent), longest_spell_(traffic.longest_spell), pause_(traffic.pause) {}

  bool next(std::minstd_rand& random, std::size_t items_moved) {
    if (items_moved % 7 != 0) {
      pause_left_ = pause_;
    } else if (pause_left_ > 0) {
      --pause_left_;
      return false;
    }
    if (percent_ == 100) return true;
    if (--spell_ <= 0) {
      willing_ = static_cast<int>(random() % 100) < percent_;
      spell_ = 1 + static_cast<int>(random() % longest_spell_);
    }
    return willing_;
  }

 private:
  int percent_;
  int longest_spell_;
  int pause_;
  int pause_left_ = 0;
  int spell_ = 0;
  bool willing_ = false;
};

/// A pixel as a number, and a window as "[1 2 3 / 4 5 6 / 7 8 9]".
std::string item_text(const std::uint8_t* item, std::size_t bytes) {
  std::string text = std::to_string(item[0]);
  for (std::size_t i = 1; i < bytes; ++i) {
    text += (i % 3 == 0 ? " / " : " ") + std::to_string(item[i]);
  }
  return bytes == 1 ? text : '[' + text + ']';
}

class Testbench {
 public:
  Testbench(Model& model, const Job& job, const Simulation& how, Span recorded, Progress& progress)
      : model_(model),
        job_(job),
        how_(how),
        recorded_(recorded),
        progress_(progress),
        port_(model, job),
        out_bytes_(job.expected.bytes_each),
        count_(job.input.size()),
        random_(job.seed),
        sender_(job.traffic.send_percent, job.traffic),
        receiver_(job.traffic.take_percent, job.traffic),
        offered_(out_bytes_),
        probed_(out_bytes_) {
    outcome_.output.reserve(count_ * out_bytes_);
  }

  Outcome run() {
    reset();
    const std::size_t goal = job_.abandon_after > 0 ? job_.abandon_after : count_;
    while (received_ < goal) {
      cycle(true);
      if (progress_.cycle - last_move_ > patience) stuck();
    }
    outcome_.cycles = progress_.cycle - first_move_;
    for (std::uint64_t i = 0; i < cycles_after_the_end; ++i) cycle(job_.abandon_after == 0);
    return std::move(outcome_);
  }

 private:
  void reset() {
    for (std::size_t i = 0; i < job_.settings.size(); ++i) {
      std::memcpy(port_.settings[i], &job_.settings[i].value, (job_.settings[i].bits + 7) / 8);
    }
    begin_cycle();
    *port_.in_valid = *port_.out_ready = 0;
    *port_.reset = 1;
    model_.settle();
    record();
    clock_edge();
    *port_.reset = 0;
    last_move_ = progress_.cycle;
  }

  void cycle(bool receiver_is_there) {
    begin_cycle();
    send();
    // Out of step with the sender, the receiver pauses while the design is full.
    const bool is_willing = receiver_.next(random_, received_ + 4) && receiver_is_there;
    *port_.out_ready = is_willing && (is_waiting_ || !job_.traffic.receiver_waits_for_valid);
    model_.settle();
    record();
    if (how_.steady != Steady::unchecked) probe();

    if (*port_.in_valid && *port_.in_ready) {
      if (sent_++ == 0) first_move_ = progress_.cycle;
      last_move_ = progress_.cycle;
      is_sending_ = false;
    }
    receive();
    clock_edge();
  }

  /// The sender keeps its offer until it is taken. With nothing to offer, its data is noise.
  void send() {
    const bool is_willing = sender_.next(random_, sent_);
    const bool pauses = job_.traffic.sender_waits_after_frames && received_ < sent_ &&
                        sent_ % (job_.width * job_.height) == 0;
    is_sending_ = is_sending_ || (is_willing && !pauses && sent_ < count_);
    *port_.in_valid = is_sending_;
    for (std::size_t i = 0; i < job_.input.bytes_each; ++i) {
      port_.in_data[i] = is_sending_ ? job_.input.at(sent_)[i] : random_() >> 8;
    }
  }

  void receive() {
    if (is_waiting_ && !*port_.out_valid) {
      fail("handshake", "out_valid fell before " + pixel(received_) + " was taken",
           "While out_ready is low, the last stage must hold still.");
    }
    if (!*port_.out_valid) return;
    if (is_waiting_ && !shows(offered_.data())) {
      fail("handshake",
           "out_data changed from " + item_text(offered_.data(), out_bytes_) + " to " + shown() +
               " before " + pixel(received_) + " was taken",
           "While out_ready is low, the last stage must hold still.");
    }
    if (!is_waiting_) check_new_offer();
    is_waiting_ = !*port_.out_ready;
    if (is_waiting_) {
      std::copy_n(port_.out_data, out_bytes_, offered_.begin());
      return;
    }
    outcome_.output.insert(outcome_.output.end(), port_.out_data, port_.out_data + out_bytes_);
    last_move_ = progress_.cycle;
    ++received_;
  }

  void check_new_offer() {
    if (received_ >= sent_ + is_sending_) {
      fail("handshake",
           "out_valid is high with nothing to give: " + std::to_string(sent_) + " went in, and " +
               std::to_string(received_) + " came out already",
           "Count an item only in a cycle in which both valid and ready are high.");
    }
    if (job_.expected.bytes.empty() || shows(job_.expected.at(received_))) return;
    Fault fault = fault_here("wrong-result",
                             pixel(received_) + " is " + shown() + "; expected " +
                                 item_text(job_.expected.at(received_), out_bytes_),
                             "");
    if (job_.input.bytes_each > out_bytes_) {
      fault.details.push_back("Its window was " +
                              item_text(job_.input.at(received_), job_.input.bytes_each) + '.');
    }
    if (received_ > 0 && shows(job_.expected.at(received_ - 1))) {
      fault.advice = "That fits the pixel before. Is one repeated, or is out_valid a stage early?";
    } else if (received_ + 1 < count_ && shows(job_.expected.at(received_ + 1))) {
      fault.advice = "That fits the next pixel. Is one lost, or is out_valid a stage late?";
    }
    throw Fault(fault);
  }

  /// Changes inputs between two edges. With no latch and only one clock, that leaves no trace.
  void probe() {
    watch_while("out_ready", [&] { *port_.out_ready ^= 1; });
    if (how_.steady != Steady::against_all) return;
    watch_while("in_valid", [&] { *port_.in_valid ^= 1; });
    watch_while("in_data", [&] { *port_.in_data ^= 0xff; });
    watch_while("in_valid and out_ready", [&] {
      *port_.in_valid ^= 1;
      *port_.out_ready ^= 1;
    });
  }

  template <typename Flip>
  void watch_while(const char* input, Flip flip) {
    const std::uint8_t was_valid = *port_.out_valid;
    const std::uint8_t was_ready = *port_.in_ready;
    std::copy_n(port_.out_data, out_bytes_, probed_.begin());
    flip();
    model_.settle();
    const bool against_all = how_.steady == Steady::against_all;
    const bool data_counts = was_valid || against_all;
    const char* output = *port_.out_valid != was_valid                 ? "out_valid"
                         : data_counts && !shows(probed_.data())       ? "out_data"
                         : against_all && *port_.in_ready != was_ready ? "in_ready"
                                                                       : nullptr;
    if (output != nullptr) {
      fail("handshake",
           std::string(output) + " follows " + input + " within the cycle, at " +
               pixel(std::min(received_, count_ - 1)),
           against_all ? "In this task, every output must depend on registers alone."
                       : "Offer what you have whether or not the receiver is ready: it may be "
                         "waiting for out_valid.");
    }
    flip();
    model_.settle();
  }

  /// The fault is dated to where it began, which is what the waveform should show.
  [[noreturn]] void stuck() {
    progress_.cycle = last_move_ + 8;
    const char* advice = is_sending_
                             ? "in_ready stays low. What is it waiting for?"
                             : "No more input is coming. What is inside must come out by itself.";
    throw Fault("stuck",
                pixel(received_) + " never came out: nothing moved for " +
                    std::to_string(patience) + " cycles after cycle " + std::to_string(last_move_) +
                    ", when " + std::to_string(sent_) + " of " + std::to_string(count_) +
                    " had gone in",
                advice);
  }

  bool is_recording() const {
    return progress_.cycle >= recorded_.begin && progress_.cycle < recorded_.end;
  }

  /// In a waveform, inputs change with the rising edge, as if they came from registers. Otherwise
  /// the clock falls along with them, which spares a step.
  void begin_cycle() {
    if (!is_recording() || progress_.cycle == 0) *port_.clk = 0;
  }

  void record() {
    if (!is_recording()) return;
    std::string& levels = progress_.handshakes.emplace_back();
    for (const std::uint8_t* wire :
         {port_.reset, port_.in_valid, port_.in_ready, port_.out_valid, port_.out_ready}) {
      levels += *wire ? '1' : '0';
    }
    model_.add_to_waveform(progress_.cycle * time_per_cycle);
    *port_.clk = 0;
    model_.settle();
    model_.add_to_waveform(progress_.cycle * time_per_cycle + time_per_cycle / 2);
  }

  void clock_edge() {
    *port_.clk = 1;
    model_.settle();
    ++progress_.cycle;
  }

  bool shows(const std::uint8_t* item) const {
    return std::memcmp(port_.out_data, item, out_bytes_) == 0;
  }

  std::string shown() const { return item_text(port_.out_data, out_bytes_); }

  std::string pixel(std::size_t index) const {
    const std::size_t area = job_.width * job_.height;
    const std::string size = std::to_string(job_.width) + " x " + std::to_string(job_.height);
    return "pixel (" + std::to_string(index % job_.width) + ", " +
           std::to_string(index % area / job_.width) + ") of " +
           (count_ == area ? "a " + size + " frame"
                           : size + " frame " + std::to_string(index / area + 1));
  }

  Fault fault_here(const char* kind, const std::string& message, const char* advice) const {
    return {kind, "in cycle " + std::to_string(progress_.cycle) + ", " + message, advice};
  }

  [[noreturn]] void fail(const char* kind, const std::string& message, const char* advice) const {
    throw fault_here(kind, message, advice);
  }

  Model& model_;
  const Job& job_;
  const Simulation& how_;
  Span recorded_;
  Progress& progress_;
  Ports port_;
  std::size_t out_bytes_;
  std::size_t count_;

  std::minstd_rand random_;
  Mood sender_;
  Mood receiver_;
  std::size_t sent_ = 0;
  std::size_t received_ = 0;
  bool is_sending_ = false;
  bool is_waiting_ = false;  // The design offered `offered_` in the last cycle, in vain.
  Bytes offered_;
  Bytes probed_;
  std::uint64_t first_move_ = 0;
  std::uint64_t last_move_ = 0;
  Outcome outcome_;
};

}  // namespace

Outcome run_testbench(ModelMaker make_model, const std::vector<Job>& jobs, const Simulation& how,
                      Span recorded, Progress& progress) {
  const int seed = 1 + static_cast<int>(jobs.at(0).seed % 1'000'000);  // 0 would mean the time
  const std::unique_ptr<Model> model(make_model(how.power_up, seed));
  if (recorded.begin < recorded.end) model->open_waveform(how.waveform.c_str());
  Outcome outcome;
  for (progress = {}; progress.job < jobs.size(); ++progress.job) {
    outcome = Testbench(*model, jobs[progress.job], how, recorded, progress).run();
  }
  return outcome;
}

}  // namespace gpulab::verilog
