; Runs the filters on a picture and on some coins, and saves the results in a folder.
; It follows gimp-3.scm or gimp-2.10.scm, which have what differs between them.

(define (whole number)
  (number->string (inexact->exact (round number))))

; Saves the picture with one result on top, and hides that result again.
(define (export-result image result file)
  (let ((copy (car (gimp-image-duplicate image))))
    (save copy (car (gimp-image-merge-visible-layers copy CLIP-TO-IMAGE)) file)
    (gimp-image-delete copy)
    (gimp-item-set-visible (car result) FALSE)))

; Only an RGB image can hold every result as a layer.
(define (open-as-rgb file)
  (let* ((image (load-picture file))
         (layer (car (gimp-image-merge-visible-layers image CLIP-TO-IMAGE))))
    (if (not (memv (car (gimp-drawable-type layer)) (list RGB-IMAGE RGBA-IMAGE)))
      (gimp-image-convert-rgb image))
    (gimp-selection-none image)
    (list image layer)))

(define portrait
  '(("directions" "free") ("relative" 1) ("start" "random") ("guide" "flow") ("lift" 1)
    ("step-length" 3) ("walkers" 120000) ("steps" 36) ("turn" 20) ("width" 1.1) ("opacity" 70)))

(define (demo picture coins-picture folder device)
  (let ((photo (open-as-rgb picture))
        (coins (open-as-rgb coins-picture)))

    ; Returns the filter's values: its layer, its device, and then its own.
    (define (call name source options)
      (tessera name (car source) (cadr source) (cons (list "device" device) options)))

    (define (run name source options)
      (let ((result (call name source options)))
        (export-result (car source) result (string-append folder name ".png"))
        result))

    ; The lines are on paper, so they must multiply the colours to let them be seen.
    (define (run-under-lines source)
      (gimp-layer-set-mode (cadr source) LAYER-MODE-MULTIPLY)
      (gimp-item-set-visible (cadr source) TRUE)
      (let ((result (run "flats" source '())))
        (gimp-item-set-visible (cadr source) FALSE)
        (gimp-layer-set-mode (cadr source) LAYER-MODE-NORMAL)
        result))

    (define (save-with source result name)
      (gimp-item-set-visible (car result) TRUE)
      (save (car source) (cadr source) (string-append folder name)))

    (let* ((census  (call "palette" photo '(("target" "none") ("top" 1))))
           (color   (car (append (census-colors census) '("#000000"))))
           (sobel   (run "sobel" photo '()))
           (hog     (run "hog" photo '()))
           (count   (run "count" photo `(("color" ,color) ("tolerance" 12))))
           (ink     (run "ink" photo '(("source" "photo") ("backdrop" "paper"))))
           (flats   (run-under-lines (list (car photo) (car ink))))
           (walk    (run "walk" photo portrait))
           (objects (run "objects" coins `(("csv" ,(string-append folder "coins.csv")))))
           (example (gimp-image-select-rectangle (car coins) CHANNEL-OP-REPLACE 184 104 44 41))
           (find    (run "find" coins '(("min-score" 0.45) ("max-scale" 1.6)))))
      (gimp-selection-none (car coins))
      (save-with photo walk "demo.xcf")
      (save-with coins objects "coins.xcf")
      (call-with-output-file (string-append folder "report.txt")
        (lambda (port)
          (for-each
            (lambda (text) (display text port))
            (list "objects: ran on " (cadr objects) "; it measured " (whole (list-ref objects 2))
                  " coins\n"
                  "find:    ran on " (cadr find) "; from one coin, it found "
                  (whole (list-ref find 2)) "\n"
                  "count:   ran on " (cadr count) "; " (whole (list-ref count 2)) " of "
                  (whole (list-ref count 3)) " pixels are within 12 of " color
                  ", the commonest colour\n"
                  "ink:     ran on " (cadr ink) "\n"
                  "flats:   ran on " (cadr flats) "; it filled " (whole (list-ref flats 2))
                  " regions\n"
                  "walk:    ran on " (cadr walk) "; it drew on " (whole (list-ref walk 4))
                  " pixels\n"
                  "sobel:   ran on " (cadr sobel) "\n"
                  "hog:     ran on " (cadr hog) "; the edges lie mostly at "
                  (whole (list-ref hog 2)) " degrees\n")))))))
