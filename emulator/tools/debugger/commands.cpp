#include "emulator/tools/debugger/commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/text.hpp"
#include "emulator/tools/debugger/inspect_warps.hpp"
#include "emulator/tools/debugger/operands.hpp"

namespace halfwarp::debug {
namespace {

template <Stride stride>
View go_on(Debugger& debugger, const Operands& operands) {
  return debugger.forward(stride, count_in(operands.text));
}

View go_back(Debugger& debugger, const Operands& operands) {
  const auto [word, rest] = first_word(operands.text);
  if (word.empty() || Number::parse(word)) return debugger.backward(Stride::instruction, count_in(operands.text));
  const std::vector<std::string> strides = {"step", "next", "issue", "tick", "continue"};  // as in Stride
  const auto found = std::ranges::find(strides, find_command(word).name);
  if (found == strides.end()) throw InputError("back goes with one of " + join(strides));
  return debugger.backward(static_cast<Stride>(found - strides.begin()), count_in(rest));
}

View go_to_cycle(Debugger& debugger, const Operands& operands) {
  return debugger.go_to({debugger.replay().now().launch, number_in(operands.text, "a cycle", 0, kMostSteps) + 1});
}

View go_to_launch(Debugger& debugger, const Operands& operands) {
  const std::uint64_t launch = number_in(operands.text, "a launch", 1, debugger.replay().job().launches().size());
  return debugger.go_to({static_cast<std::size_t>(launch - 1), 0});
}

View run_again(Debugger& debugger, const Operands& /*operands*/) {
  debugger.go_to({});
  return debugger.forward(Stride::breakpoint, 1);
}

std::string description_of(const Breakpoint& breakpoint) {
  const WarpFilter& filter = breakpoint.filter;
  return breakpoint.on + (filter.warp ? fmt::format(", in warp {}", *filter.warp) : "") +
         (filter.block ? fmt::format("{} block {}", filter.warp ? " of" : ", in", *filter.block) : "");
}

View announce(Debugger& debugger, Breakpoint breakpoint, const WarpFilter& filter) {
  breakpoint.filter = filter;
  const Breakpoint& added = debugger.add(std::move(breakpoint));
  return Message{fmt::format("breakpoint {}: {}", added.number, description_of(added))};
}

View set_breakpoint(Debugger& debugger, const Operands& operands) {
  const Replay& replay = debugger.replay();
  const std::size_t split = operands.text.find(" if ");
  const auto [where, filter] = split_filter(replay, operands.text.substr(0, split));
  if (where.empty()) throw InputError("break needs a line, a label, 'conflict' or 'divergence'");
  if (where.find('[') != std::string::npos) throw InputError(fmt::format("'watch {}' stops at a write", where));
  Breakpoint breakpoint = where == "conflict"     ? conflict_breakpoint(replay.gpu())
                          : where == "divergence" ? divergence_breakpoint()
                                                  : line_breakpoint(replay, where);
  if (split != std::string::npos) breakpoint = only_if(replay, std::move(breakpoint), operands.text.substr(split + 4));
  return announce(debugger, std::move(breakpoint), filter);
}

View set_watch(Debugger& debugger, const Operands& operands) {
  auto [text, filter] = split_filter(debugger.replay(), operands.text);
  if (text.empty()) throw InputError("watch needs an array or an element, as in 'watch out[3]'");
  const Place place = find_place(debugger.replay(), text, operands.format.as);
  if (place.space == Space::shared && !filter.block) filter.block = debugger.chosen().block;  // each has its own
  return announce(debugger, write_breakpoint(debugger.replay(), place), filter);
}

View delete_breakpoint(Debugger& debugger, const Operands& operands) {
  if (operands.text.empty()) {
    debugger.remove_all();
    return Message{"deleted all breakpoints"};
  }
  debugger.remove(number_in(operands.text, "a breakpoint", 1, kMostSteps));
  return Message{"deleted breakpoint " + operands.text};
}

View list_breakpoints(Debugger& debugger, const Operands& /*operands*/) {
  ListView list = {"breakpoints", {"number", "on"}};
  for (const Breakpoint& each : debugger.breakpoints())
    list.rows.push_back({std::to_string(each.number), description_of(each)});
  if (list.rows.empty()) list.note = "There are no breakpoints.";
  return list;
}

View choose(Debugger& debugger, const std::string& text) {
  const WarpName name = warp_in(debugger, text);
  debugger.choose(name);
  const auto id = debugger.replay().find(name.block, name.warp);
  return Message{fmt::format("warp {} of block {}, {}", name.warp, name.block,
                             id                                          ? fmt::format("on SM {}", id->sm)
                             : debugger.replay().has_started(name.block) ? "which has ended"
                                                                         : "which has not started")};
}

View show_warps(Debugger& debugger, const Operands& operands) {
  const std::size_t last = debugger.replay().engine().sm_count() - 1;
  return warps_on(debugger, operands.text.empty() ? debugger.sm()
                                                  : static_cast<unsigned>(number_in(operands.text, "an SM", 0, last)));
}

View show_value(Debugger& debugger, const Operands& operands) {
  if (operands.text.empty())
    throw InputError("print needs a variable, a register or an array; 'registers' and 'buffers' list them");
  return value_of(debugger, operands.text, operands.format);
}

View show_stack(Debugger& debugger, const Operands& /*operands*/) {
  const Warp& warp = debugger.replay().warp_of(debugger.resident(debugger.chosen()));
  return StackView{warp.stack.paths(), warp.waiting, warp.stack.entries(debugger.replay().executor().flow())};
}

std::optional<unsigned> line_in(const Operands& operands) {
  if (operands.text.empty()) return std::nullopt;
  return static_cast<unsigned>(number_in(operands.text, "a line", 1, INT32_MAX));
}

View show_help(Debugger& /*debugger*/, const Operands& operands) {
  const DebugCommand* only = operands.text.empty() ? nullptr : &find_command(operands.text);
  ListView list = {"commands", {"command", "short", "meaning"}};
  for (const DebugCommand& command : debug_commands()) {
    if (only != nullptr && only != &command) continue;
    list.rows.push_back({std::string(trim(fmt::format("{} {}", command.name, command.operands))),
                         split(command.short_names, ' ').front(), std::string(command.summary)});
  }
  list.note =
      "WHAT is a line, a label, 'conflict' or 'divergence'. PLACE is tile, tile[3], in[1][2] or in[0:8].\n"
      "After a WHAT or a watched PLACE, 'warp W' or 'block B' narrows it. print/x and print/f32 change the format.\n"
      "In CUDA and OpenCL, 'break WHAT if CONDITION' stops only where the condition holds in some lane.\n"
      "An empty line repeats a move. Tab completes, Ctrl-C interrupts and Ctrl-D leaves.";
  if (only != nullptr && only->operands.find("WHAT") == std::string::npos &&
      only->operands.find("PLACE") == std::string::npos)
    list.note.clear();
  return list;
}

}  // namespace

const std::vector<DebugCommand>& debug_commands() {
  using In = const Operands&;
  static const std::vector<DebugCommand> commands = {
      {"step", "s si stepi", "[N]", "run until the chosen warp issues an instruction", go_on<Stride::instruction>,
       Trait::repeats},
      {"next", "n", "[N]", "run until it enters another source line", go_on<Stride::line>, Trait::repeats},
      {"issue", "", "[N]", "run until any warp of its SM issues, and choose that one", go_on<Stride::issue>,
       Trait::repeats},
      {"tick", "t cycle", "[N]", "run one cycle", go_on<Stride::cycle>, Trait::repeats},
      {"continue", "c", "[N]", "run to a breakpoint, a fault or the end", go_on<Stride::breakpoint>, Trait::repeats},
      {"back", "", "[MOVE] [N]", "any of those five backwards (default: step)", go_back, Trait::repeats},
      {"goto", "", "CYCLE", "go to a cycle of this launch", go_to_cycle},
      {"launch", "", "N", "go to the start of a launch, the first being 1", go_to_launch},
      {"run", "r", "", "start again, and continue", run_again},
      {"break", "b br", "WHAT", "make continue stop when a warp issues that", set_breakpoint},
      {"watch", "", "PLACE", "make continue stop at a write", set_watch, Trait::takes_format},
      {"delete", "d", "[N]", "delete a breakpoint, or all", delete_breakpoint},
      {"breakpoints", "", "", "list them", list_breakpoints},
      {"warp", "", "W [block B]", "choose a warp", [](Debugger& d, In in) { return choose(d, in.text); }},
      {"block", "", "B [warp W]", "choose a block, by number or as X,Y",
       [](Debugger& d, In in) { return choose(d, "block " + in.text); }},
      {"where", "", "", "show the cycle and what issued in it", [](Debugger& d, In) { return View(d.where()); }},
      {"warps", "w threads", "[SM]", "show what each warp does with this cycle", show_warps},
      {"why", "", "[W] [block B]", "say why a warp is not issuing",
       [](Debugger& d, In in) { return View(status_of(d, warp_in(d, in.text))); }},
      {"print", "p", "NAME|PLACE", "show a variable, an expression or a register in every lane, or memory", show_value,
       Trait::takes_format},
      {"registers", "regs", "", "show all the warp's registers",
       [](Debugger& d, In in) { return View(registers_of(d, in.format)); }, Trait::takes_format},
      {"stack", "bt backtrace", "", "show its SIMT stack: which lanes run and which wait", show_stack},
      {"scoreboard", "sb", "", "show its results that are on their way",
       [](Debugger& d, In) { return View(scoreboard_of(d)); }},
      {"access", "a", "", "show its last access against banks or segments",
       [](Debugger& d, In) { return View(last_access_of(d)); }},
      {"banks", "", "[PLACE]", "show shared memory by bank",
       [](Debugger& d, In in) { return View(banks_of(d, in.text, in.format)); }, Trait::takes_format},
      {"buffers", "", "", "list the buffers and arrays", [](Debugger& d, In) { return View(arrays_of(d.replay())); }},
      {"list", "l source", "[LINE]", "show the source, and where the block's warps are",
       [](Debugger& d, In in) { return View(source_around(d, line_in(in))); }},
      {"disasm", "dis disassemble", "[LINE]", "the same for instructions",
       [](Debugger& d, In in) { return View(instructions_around(d, line_in(in))); }},
      {"help", "h ?", "[COMMAND]", "show this help", show_help},
      {"quit", "q exit", "", "leave", [](Debugger&, In) { return View(); }, Trait::quits},
  };
  return commands;
}

const DebugCommand& find_command(const std::string& word) {
  std::vector<std::string> begun;
  for (const DebugCommand& command : debug_commands()) {
    if (command.name == word || (!word.empty() && std::ranges::count(split(command.short_names, ' '), word) != 0))
      return command;
    if (!word.empty() && command.name.starts_with(word)) begun.emplace_back(command.name);
  }
  if (begun.size() == 1) return *find_named(debug_commands(), begun.front());
  if (!begun.empty()) throw InputError(fmt::format("'{}' could be {}", word, join(begun, " or ")));
  const std::string hint = suggest(word, names_of(debug_commands()));
  throw InputError(fmt::format("unknown command '{}'{}", word, hint.empty() ? "; 'help' lists them" : hint));
}

}  // namespace halfwarp::debug
