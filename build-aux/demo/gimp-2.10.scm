; The demo's calls, as GIMP 2.10 spells them.

(define (load-picture file)
  (car (gimp-file-load RUN-NONINTERACTIVE file file)))

(define (save image layer file)
  (gimp-file-save RUN-NONINTERACTIVE image layer file file))

(define (shell-quote text)
  (string-append "'" (unbreakupstr (strbreakup text "'") "'\\''") "'"))

; `options` is a list of (name value), which become one options string.
(define (tessera name image layer options)
  (define (word option)
    (let ((value (cadr option)))
      (string-append (car option) "="
                     (if (number? value) (number->string value) (shell-quote value)) " ")))
  ((eval (string->symbol (string-append "plug-in-tessera-" name)))
   RUN-NONINTERACTIVE image layer (apply string-append (map word options))))

; After the array's length.
(define (census-colors census)
  (list-ref census 3))
