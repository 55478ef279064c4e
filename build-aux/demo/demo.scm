; Runs the four filters on a picture, and saves the results in a folder.
; It follows gimp-3.scm or gimp-2.10.scm, which have what differs between them.

(define (whole number)
  (number->string (inexact->exact (round number))))

; Saves the picture with one result on top, and hides that result again.
(define (export-result image result file)
  (let ((copy (car (gimp-image-duplicate image))))
    (save copy (car (gimp-image-merge-visible-layers copy CLIP-TO-IMAGE)) file)
    (gimp-image-delete copy)
    (gimp-item-set-visible (car result) FALSE)))

(define (demo picture folder device)
  (let* ((image (load-picture picture))
         (layer (car (gimp-image-merge-visible-layers image CLIP-TO-IMAGE))))

    ; Returns the filter's values: its layer, its device, and then its own.
    (define (run name options)
      (let ((result (tessera name image layer (cons (list "device" device) options))))
        (export-result image result (string-append folder name ".png"))
        result))

    ; Only an RGB image can hold every result as a layer.
    (if (not (memv (car (gimp-drawable-type layer)) (list RGB-IMAGE RGBA-IMAGE)))
      (gimp-image-convert-rgb image))
    (gimp-selection-none image)

    (let* ((census (tessera "palette" image layer `(("device" ,device) ("target" "none") ("top" 1))))
           (color  (car (append (census-colors census) '("#000000"))))
           (sobel  (run "sobel" '()))
           (hog    (run "hog" '()))
           (count  (run "count" `(("color" ,color) ("tolerance" 12))))
           (walk   (run "walk" '())))
      (gimp-item-set-visible (car count) TRUE)
      (save image layer (string-append folder "demo.xcf"))
      (call-with-output-file (string-append folder "report.txt")
        (lambda (port)
          (for-each
            (lambda (text) (display text port))
            (list "sobel: ran on " (cadr sobel) "\n"
                  "hog:   ran on " (cadr hog) "; the edges lie mostly at "
                  (whole (list-ref hog 2)) " degrees\n"
                  "count: ran on " (cadr count) "; " (whole (list-ref count 2)) " of "
                  (whole (list-ref count 3)) " pixels are within 12 of " color
                  ", the commonest colour\n"
                  "walk:  ran on " (cadr walk) "; it visited " (whole (list-ref walk 4))
                  " pixels\n")))))))
