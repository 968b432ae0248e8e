;;; emacs.el --- limn in lsp-mode 8.0.0  -*- lexical-binding: t -*-

;; Copy this into your init file, or `load' it from there.

(require 'lsp-mode)
(require 'lsp-semantic-tokens)

(defvar limn-modes '(c-mode c++-mode css-mode java-mode js-mode python-mode ruby-mode sh-mode)
  "The major modes that limn colours.")

(setq lsp-semantic-tokens-enable t
      ;; limn answers at once, and asks for a refresh if the syntax layer knows better.
      lsp-semantic-tokens-honor-refresh-requests t
      ;; lsp-mode 8.0.0 drops a delta that starts at the first token.
      lsp-semantic-tokens-allow-delta-requests nil)

(lsp-register-client
 (make-lsp-client
  :server-id 'limn
  :new-connection (lsp-stdio-connection '("limn" "serve"))
  :major-modes limn-modes
  :add-on? t
  ;; lsp-mode counts code points, but does not say so.
  :initialization-options '(:positionEncoding "utf-32")))

(dolist (mode limn-modes)
  (add-hook (intern (format "%s-hook" mode)) #'lsp-deferred))
