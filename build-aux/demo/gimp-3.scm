; The demo's calls, as GIMP 3 spells them.

(define (load-picture file)
  (car (gimp-file-load RUN-NONINTERACTIVE file)))

(define (save image layer file)
  (gimp-file-save RUN-NONINTERACTIVE image file))

; `options` is a list of (name value), which become named arguments.
(define (tessera name image layer options)
  (eval `(,(string->symbol (string-append "plug-in-tessera-" name))
          #:run-mode RUN-NONINTERACTIVE #:image ,image #:drawables (vector ,layer)
          ,@(apply append
                   (map (lambda (option)
                          (list (read (open-input-string (string-append "#:" (car option) " ")))
                                (cadr option)))
                        options)))))

(define (census-colors census)
  (list-ref census 2))
