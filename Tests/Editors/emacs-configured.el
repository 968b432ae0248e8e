;; Edits in an Emacs that has protocol/clients/emacs.el, and checks its faces.  -*- lexical-binding: t; coding: utf-8 -*-
;; emacs --batch --no-site-file -l emacs-configured.el ROOT

(setq inhibit-message t)
(package-initialize)
(load (expand-file-name "protocol/clients/emacs.el" (pop command-line-args-left)))
;; Keep quiet, ask no questions, and start no other server that happens to be installed.
(setq lsp--show-message nil
      lsp-auto-guess-root t
      lsp-enabled-clients '(limn)
      lsp-restart 'ignore)

(defun idle ()
  "Do what Emacs does between keys, and in batch mode does not: run idle timers, and paint."
  (mapc #'timer-event-handler (copy-sequence timer-idle-list))
  (accept-process-output nil 0.05)
  (jit-lock-fontify-now))

(defun find-last (line text)
  "Move to the last occurrence of TEXT in LINE."
  (goto-char (point-min))
  (end-of-line line)
  (search-backward text (line-beginning-position)))

(defun face-of (line text)
  "The face of the last TEXT in LINE, or `misplaced' if that face starts or ends elsewhere."
  (let* ((start (find-last line text))
         (end (+ start (length text))))
    (if (and (= start (previous-single-char-property-change end 'face))
             (= end (next-single-char-property-change start 'face)))
        (get-text-property start 'face)
      'misplaced)))

(defun expect (line text face)
  "Wait until the last TEXT in LINE has FACE."
  (let ((deadline (+ (float-time) 60)))
    (while (progn (idle) (not (eq (face-of line text) face)))
      (when (> (float-time) deadline)
        (princ (format "line %d: %s is %s, not %s\n" line text (face-of line text) face) #'external-debugging-output)
        (kill-emacs 1)))))

(defun replace-last (line text new)
  "Replace the last TEXT in LINE with NEW."
  (find-last line text)
  (delete-char (length text))
  (insert new))

(let ((coding-system-for-write 'utf-8-unix))
  (write-region "def scale(size):\n    return '🦊é' * size + 2\n" nil "sample.py"))
(find-file "sample.py")
(let ((noninteractive nil)) (font-lock-mode 1))
(expect 1 "size" 'lsp-face-semhl-parameter)

(replace-last 2 "2" "2.5 * len(size)")
(expect 2 "len" 'lsp-face-semhl-function)
(expect 2 "2.5" 'lsp-face-semhl-number)
(expect 2 "size" 'lsp-face-semhl-parameter)
(expect 2 "'🦊é'" 'lsp-face-semhl-string)

;; This changes the first token, which a delta would lose.
(replace-last 1 "def" "# first\ndef")
(expect 1 "# first" 'lsp-face-semhl-comment)
(expect 3 "size" 'lsp-face-semhl-parameter)

(replace-last 2 "size" "width")
(expect 2 "width" 'lsp-face-semhl-parameter)
(expect 3 "size" 'lsp-face-semhl-variable)

(princ "ok\n")
(kill-emacs 0)
