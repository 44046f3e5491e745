// A --help that fits a screen, for the commands that parse with CLI11.

#ifndef MPI2GPU_COMMANDLINE_HELP_H
#define MPI2GPU_COMMANDLINE_HELP_H

#include <CLI/CLI.hpp>

namespace mpi2gpu {

struct HelpPage {
  static constexpr size_t Width = 80;
  static constexpr size_t ExplanationColumn = 26;

  /// From the command's name on.
  std::string Usage;
  /// If there are any, --help explains only these and names the others, which
  /// it leaves to --help-all.
  std::set<std::string> CommonOptions;

  void attachTo(CLI::App &Parser) const {
    Parser.set_help_flag("-h,--help", "print a summary of the options");
    if (CLI::Option *Version = Parser.get_version_ptr())
      Version->description("print the version");
    if (!CommonOptions.empty())
      Parser.set_help_all_flag("--help-all", "explain every option");
    Parser.formatter_fn([Page = *this](const CLI::App *Command,
                                       const std::string &,
                                       CLI::AppFormatMode Mode) {
      return Page.format(*Command, Mode == CLI::AppFormatMode::All);
    });
  }

private:
  /// Lines of words, of which the first begins with `Lead`.
  static std::string wrap(const std::string &Text, std::string Lead = "",
                          size_t Indent = 0) {
    std::string Lines, Line = std::move(Lead);
    std::istringstream Words(Text);
    for (std::string Word; Words >> Word;) {
      if (Line.size() > Indent && Line.size() + 1 + Word.size() > Width)
        Lines += std::exchange(Line, "") + '\n';
      Line.resize(Line.size() > Indent ? Line.size() + 1 : Indent, ' ');
      Line += Word;
    }
    return Lines + Line + '\n';
  }

  static std::string label(const CLI::Option &Option) {
    std::vector<std::string> Names;
    for (const std::string &Name : Option.get_snames())
      Names.push_back("-" + Name);
    // CLI11 cannot declare mpirun's spelling.
    for (const std::string &Name : Option.get_lnames())
      Names.push_back((Name == "np" ? "-" : "--") + Name);
    std::string Label;
    for (const std::string &Name : Names)
      Label += (Label.empty() ? "  " : ", ") + Name;
    if (Option.get_items_expected_min() == 0)
      return Label;
    return Label + ' ' +
           (Option.get_option_text().empty() ? Option.get_type_name()
                                             : Option.get_option_text());
  }

  static std::string explain(const CLI::Option &Option) {
    std::string Label = label(Option), Text = Option.get_description();
    if (Option.get_items_expected_min() && !Option.get_default_str().empty())
      Text += " (default: " + Option.get_default_str() + ")";
    if (Label.size() + 2 > ExplanationColumn)
      return Label + '\n' + wrap(Text, "", ExplanationColumn);
    return wrap(Text, Label, ExplanationColumn);
  }

  std::string format(const CLI::App &Command, bool Everything) const {
    std::string Explained, Named;
    for (const CLI::Option *Option : Command.get_options()) {
      if (Option->get_group().empty() || !Option->nonpositional())
        continue;
      if (Everything || CommonOptions.empty() ||
          CommonOptions.contains(Option->get_name()))
        Explained += explain(*Option);
      else
        Named += ' ' + Option->get_name();
    }
    std::string Page = "usage: " + Usage + "\n\n" +
                       wrap(Command.get_description()) + '\n' + Explained;
    if (!Named.empty())
      Page += '\n' + wrap("Also:" + Named);
    if (!Command.get_footer().empty())
      Page += '\n' + wrap(Command.get_footer());
    return Page;
  }
};

} // namespace mpi2gpu

#endif
