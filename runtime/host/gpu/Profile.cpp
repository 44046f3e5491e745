#include "host/gpu/Profile.h"

#include "abi/Observation.h"
#include "abi/PortedText.h"
#include "host/Text.h"

#include <algorithm>
#include <cinttypes>
#include <span>
#include <vector>

namespace mpi2gpu::host {

using abi::Counters;
using abi::Statistics;
using Row = std::pair<std::string, Statistics>;

static constexpr std::string_view Couriers = "__mpi2gpu_serve_route";
static constexpr std::string_view Copiers = "__mpi2gpu_serve_errands";

static bool isCommunication(std::string_view Name) {
  constexpr std::string_view Prefixes[] = {"MPI_", "PMPI_", "gaspi_", "pgaspi_",
                                           "shmem_"};
  return std::ranges::any_of(
      Prefixes, [&](auto Prefix) { return Name.starts_with(Prefix); });
}

static bool isRuntime(std::string_view Name) {
  return Name.find("mpi2gpu::") != Name.npos;
}

static bool includesCallees(const char *Function) {
  std::string_view Name = Function;
  if (isRuntime(Name))
    return Name.find("::startRank") == Name.npos;
  return isCommunication(Name) || Name.starts_with(abi::RedirectPrefix) ||
         Name == Couriers || Name == Copiers;
}

/// The counts are to be those of a run that nobody observes.
static bool isObservation(std::string_view Name) {
  return Name.starts_with(abi::ObservedPrefix) ||
         Name.starts_with(abi::ObservationNamespace);
}

/// The row that a function is shown in. Those of no user's are in brackets.
static std::string rowFor(std::string_view Name) {
  if (Name == Couriers || Name == Copiers)
    return Name == Couriers ? "(couriers)" : "(copiers)";
  if (isRuntime(Name) || Name.starts_with("__mpi2gpu_"))
    return "(runtime)";
  if (Name.starts_with(abi::RedirectPrefix))
    Name.remove_prefix(std::string_view(abi::RedirectPrefix).size());
  // Ported C keeps its static functions in this namespace.
  if (Name.starts_with("ported::"))
    Name = Name.substr(0, Name.find('(')).substr(Name.find(':') + 2);
  return std::string(Name);
}

Profile::Profile()
    : Profiler{includesCallees,
               [](Profiler &Self, const char *Function, const Statistics &Its) {
                 if (!isObservation(Function))
                   static_cast<Profile &>(Self).Functions[rowFor(Function)] +=
                       Its;
               }} {}

static double ratio(uint64_t Part, uint64_t Whole) {
  return Whole ? static_cast<double>(Part) / Whole : 0;
}

static double lanesOf(const Counters &Work) {
  return ratio(Work.ThreadInstructions, Work.WarpInstructions);
}

static std::string tenths(double Value) {
  char Text[32];
  snprintf(Text, sizeof Text, "%.1f", Value);
  return Text;
}

static std::string lineOf(const std::string &Name, const Statistics &Counted) {
  const Counters &Work = Counted.Work;
  char Text[128];
  snprintf(Text, sizeof Text,
           "\n%14" PRIu64 " %6.1f %12" PRIu64 " %8.1f %10" PRIu64 " %12" PRIu64
           "  ",
           Work.WarpInstructions, lanesOf(Work), Work.Requests,
           ratio(Work.Sectors, Work.Requests), Work.Atomics,
           Counted.Polling.WarpInstructions);
  return Text + Name;
}

template <typename Cost>
static const Row &costliest(std::span<const Row> Rows, Cost Of) {
  return *std::ranges::max_element(
      Rows, {}, [&](const Row &Each) { return Of(Each.second.Work); });
}

/// Speaks if warps would need half as many instructions with all lanes active.
static std::string hintAtDivergence(std::span<const Row> Rows,
                                    const Counters &All,
                                    uint32_t RanksPerWarp) {
  if (2 * lanesOf(All) >= RanksPerWarp)
    return "";
  const auto &[Name, Its] = costliest(Rows, [&](const Counters &Work) {
    return Work.WarpInstructions * (RanksPerWarp - lanesOf(Work));
  });
  return concat("\nhint: divergence dominates, most of all in ", Name,
                ", where ", tenths(lanesOf(Its.Work)), " of a warp's ",
                RanksPerWarp,
                " ranks run together. Ranks that part ways take turns: let "
                "neighbouring ranks take the same branches and exchange with "
                "MPI_Sendrecv or MPI_Waitall, or run fewer ranks.");
}

/// Speaks if there are more sectors to move than instructions to issue, and
/// lanes seldom share one.
static std::string hintAtScattering(std::span<const Row> Rows,
                                    const Counters &All) {
  // What 32 adjacent doubles take.
  constexpr uint64_t Coalesced = 8;
  if (All.Sectors <= All.WarpInstructions ||
      All.Sectors <= 2 * Coalesced * All.Requests)
    return "";
  const auto &[Name, Its] =
      costliest(Rows, [](const Counters &Work) { return Work.Sectors; });
  return concat("\nhint: scattered access dominates, most of all in ", Name,
                ", where a request touches ",
                tenths(ratio(Its.Work.Sectors, Its.Work.Requests)),
                " sectors. ",
                isCommunication(Name)
                    ? "Each rank's call works on memory of its own: make fewer "
                      "calls with more data each."
                    : "Each rank's arrays lie apart from its neighbours': keep "
                      "values in local variables, and walk arrays in order so "
                      "that the cache serves the rest of each sector.");
}

std::string Profile::describe(uint32_t FirstRank, uint32_t Ranks,
                              uint32_t RanksPerWarp) const {
  constexpr size_t MostRows = 20;
  std::vector<Row> Rows(Functions.begin(), Functions.end());
  std::ranges::sort(Rows, std::greater{}, [](const Row &Each) {
    return Each.second.Work.WarpInstructions;
  });

  std::string Text =
      concat("the simulator's counts for ranks ", FirstRank, " to ",
             FirstRank + Ranks - 1, ", ", RanksPerWarp,
             " to a warp; they are not times\n  instructions  lanes     "
             "requests  sectors    atomics      polling  function");
  Statistics Total, Rest;
  for (size_t Index = 0; Index != Rows.size(); ++Index) {
    const auto &[Name, Its] = Rows[Index];
    Total += Its;
    if (Index < MostRows)
      Text += lineOf(Name, Its);
    else
      Rest += Its;
  }
  if (Rows.size() > MostRows)
    Text += lineOf(concat("(", Rows.size() - MostRows, " more)"), Rest);
  Text += lineOf("(total)", Total);

  // No change to the program would help these.
  std::erase_if(Rows, [](const Row &Each) {
    return Each.first == rowFor(Couriers) || Each.first == rowFor(Copiers);
  });
  Counters OfRanks;
  for (const Row &Each : Rows)
    OfRanks += Each.second.Work;
  if (Rows.empty())
    return Text;
  return Text + hintAtDivergence(Rows, OfRanks, RanksPerWarp) +
         hintAtScattering(Rows, OfRanks);
}

} // namespace mpi2gpu::host
