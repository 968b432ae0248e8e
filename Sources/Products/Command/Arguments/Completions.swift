/// Writes shell completions from the subcommands' descriptions.
enum Completions {
  static let shells = ["bash", "zsh", "fish"]

  static func script(for shell: String, commands: [Subcommand]) -> String? {
    switch shell {
    case "bash": bash(commands)
    case "zsh": zsh(commands)
    case "fish": fish(commands)
    default: nil
    }
  }

  /// The words that an option takes, as a list or a command that prints them. It is nil for a path or free text.
  private static func words(for option: Option, substitution: (String) -> String) -> String? {
    switch option.value {
    case .choice(let choices): choices.joined(separator: " ")
    case .language: substitution("limn languages --names")
    case .theme: substitution("limn themes")
    default: nil
    }
  }

  private static func quoted(_ text: String) -> String {
    "'" + text.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
  }

  private static func bash(_ commands: [Subcommand]) -> String {
    let values = commands.flatMap { command in
      command.options.filter { $0.placeholder != nil }.map { option in
        let patterns = (["--\(option.name)"] + (option.short.map { ["-\($0)"] } ?? [])).map { "\(command.name),\($0)" }
        return "    \(patterns.joined(separator: " | "))) words=\"\(words(for: option) { "$(\($0))" } ?? "")\" ;;"
      }
    }
    let flags = commands.map { command in
      let names = (command.options + [.help]).map { "--\($0.name)" }.joined(separator: " ")
      let actions = command.actions.isEmpty ? "" : " || words='\(command.actions.joined(separator: " "))'"
      return "    \(command.name),*) [[ $word == -* ]] && words='\(names)'\(actions) ;;"
    }
    return """
      _limn() {
        local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} words=
        [[ $word == = ]] && word=
        [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
        ((COMP_CWORD == 1)) && command=
        case $command,$previous in
          ,*) words='\((commands.map(\.name) + ["--help", "--version"]).joined(separator: " "))' ;;
      \((values + flags).joined(separator: "\n"))
        esac
        COMPREPLY=($(compgen -W "$words" -- "$word"))
      }
      complete -o default -F _limn limn
      """
  }

  private static func zsh(_ commands: [Subcommand]) -> String {
    func escaped(_ text: String) -> String { text.map { "[]:".contains($0) ? "\\\($0)" : String($0) }.joined() }
    let cases = commands.map { command in
      let specifications = (command.options + [.help]).flatMap { option in
        let paths = option.placeholder == "DIR" ? "_files -/" : option.placeholder == "FILE" ? "_files" : " "
        let action =
          option.placeholder == nil ? "" : ":value:" + (words(for: option) { "$(\($0))" }.map { "(\($0))" } ?? paths)
        let names = ["--\(option.name)\(action.isEmpty ? "" : "=")"] + (option.short.map { ["-\($0)"] } ?? [])
        return names.map { quoted("\($0)[\(escaped(option.help))]\(action)") }
      }
      let operands =
        command.actions.isEmpty ? "'*:file:_files'" : "'1:action:(\(command.actions.joined(separator: " ")))' '*:name:'"
      return
        "  \(command.name)) _arguments -s \\\n    \((specifications + [operands]).joined(separator: " \\\n    ")) ;;"
    }
    return """
      #compdef limn
      if ((CURRENT == 2)); then
        local -a subcommands=(\(commands.map { quoted("\($0.name):\($0.summary)") }.joined(separator: " ")))
        _describe command subcommands
        return
      fi
      shift words
      ((CURRENT--))
      case $words[1] in
      \(cases.joined(separator: "\n"))
      esac
      """
  }

  private static func fish(_ commands: [Subcommand]) -> String {
    commands.flatMap { command in
      let start = "complete -c limn -n '__fish_seen_subcommand_from \(command.name)'"
      let options = (command.options + [.help]).map { option in
        let value =
          words(for: option) { "(\($0))" }.map { " -x -a \(quoted($0))" } ?? (option.placeholder == nil ? "" : " -r")
        return "\(start) -l \(option.name)\(option.short.map { " -s \($0)" } ?? "")\(value) -d \(quoted(option.help))"
      }
      let actions = command.actions.isEmpty ? [] : ["\(start) -f -a '\(command.actions.joined(separator: " "))'"]
      return ["complete -c limn -n __fish_use_subcommand -f -a \(command.name) -d \(quoted(command.summary))"] + options
        + actions
    }.joined(separator: "\n")
  }
}
