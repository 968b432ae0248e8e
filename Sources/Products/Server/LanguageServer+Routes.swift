extension LanguageServer {
  /// Every method that limn handles. All others go to the server behind limn, if there is one.
  ///
  /// To add a method, write its handler and give it a row. A handler gets only the parts that it needs, and one that
  /// gets only `reader` can change nothing. Capabilities are announced in the order of the rows.
  var routes: [Route] {
    let didChange = DidChangeNotification(
      documents: documents, loading: loading, reader: reader, connection: connection)
    return [
      Route(InitializeRequest(server: self)),
      Route(InitializedNotification(connection: connection, reader: reader)),
      Route(ShutdownRequest(server: self)),
      Route(CancelNotification(pending: pending, renders: renders, upstream: upstream)),
      Route(SetTraceNotification(connection: connection)),
      Route(
        DidChangeConfigurationNotification(
          configuration: configuration, documents: documents, semanticTokens: semanticTokens, renders: renders,
          upstream: upstream)),
      Route(StatusRequest(highlighter: highlighter, documents: documents, pending: pending, upstream: upstream)),

      Route(DidOpenNotification(documents: documents)),
      Route(didChange),
      Route(DidCloseNotification(documents: documents)),
      Route(DidOpenNotebookNotification(documents: documents)),
      Route(DidChangeNotebookNotification(didChange: didChange)),
      Route(DidCloseNotebookNotification(documents: documents)),
      Route(OpenRequest(loading: loading)),
      Route(AppendNotification(loading: loading)),
      Route(ViewportNotification(documents: documents, reader: reader)),
      Route(TextRequest(reader: reader)),

      Route(FullTokensRequest(semanticTokens: semanticTokens, reader: reader)),
      Route(DeltaTokensRequest(semanticTokens: semanticTokens, reader: reader)),
      Route(RangeTokensRequest(semanticTokens: semanticTokens, reader: reader)),
      Route(NamedTokensRequest(reader: reader)),
      Route(SettleRequest()),
      Route(ExplainRequest(reader: reader)),
      Route(MinimapRequest(reader: reader)),
      Route(ThemeRequest(themes: reader.themes)),
      Route(RenderRequest(renders: renders)),
      Route(SupplyTokensRequest(suppliedTokens: suppliedTokens)),
      Route(HoldInvalidationsNotification(invalidations: invalidations)),
      Route(ReleaseInvalidationsNotification(invalidations: invalidations)),

      Route(EnclosingRangeRequest(reader: reader)),
      Route(NextBoundaryRequest(reader: reader)),
      Route(IsAtBoundaryRequest(reader: reader)),
      Route(IsWithinUnitRequest(reader: reader)),
      Route(MatchingBracketRequest(reader: reader)),
      Route(BracketsRequest(reader: reader)),
      Route(LanguageRequest(reader: reader)),
      Route(NestedDocumentsRequest(reader: reader)),
      Route(SpellingRangesRequest(reader: reader)),
      Route(SelectionRangeRequest(reader: reader)),
      Route(DocumentSymbolRequest(reader: reader)),
      Route(EnclosingSymbolsRequest(reader: reader)),
      Route(TextObjectsRequest(reader: reader)),
      Route(NextTextObjectRequest(reader: reader)),
      Route(FoldingRangeRequest(reader: reader)),
      Route(DocumentHighlightRequest(reader: reader)),
      Route(IndentationRequest(reader: reader)),
      Route(OnTypeFormattingRequest(reader: reader)),

      embeddedRoute(Hover.self),
      embeddedRoute(Definition.self),
      embeddedRoute(Completion.self),
      embeddedRoute(SignatureHelp.self),
      Route(ResolveCompletionRequest(upstream: upstream)),

      Route(SetMarksRequest(marks: marks, reader: reader)),
      Route(MarksRequest(reader: reader)),
      Route(SetMessagesRequest(messages: messages, reader: reader)),
      Route(MessagesRequest(reader: reader)),
      Route(ExecuteCommandRequest(commands: commands, documents: documents, upstream: upstream, reader: reader)),
    ]
  }

  private func embeddedRoute<Feature: EmbeddedFeature>(_ feature: Feature.Type) -> Route {
    Route(EmbeddedRequest<Feature>(documents: documents, upstream: upstream, reader: reader, connection: connection))
  }
}
