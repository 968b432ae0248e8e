/// The version that `--version`, `serverInfo` and recordings give.
package let limnVersion = "0.1.0"
